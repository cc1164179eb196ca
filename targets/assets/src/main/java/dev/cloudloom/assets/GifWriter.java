package dev.cloudloom.assets;

import dev.cloudloom.grammar.InputException;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** An animated GIF that loops for ever. Each frame has a palette of its own. */
public final class GifWriter implements FrameWriter {
  private static final int TICKS_PER_SECOND = 100;

  /** Browsers show a frame of less than two ticks for ten. */
  private static final int MOST_FPS = 50;

  private final ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
  private final ImageOutputStream out;
  private final Reel reel;
  private final GifFrames frames;

  /** A frame's header says what happens after it, so it waits here for the next frame. */
  private Quantizer.@Nullable Indexed pending;

  public GifWriter(OutputStream out, Reel reel) {
    this.out = new MemoryCacheImageOutputStream(out);
    this.reel = reel;
    frames = new GifFrames(reel.width() * reel.height());
    writer.setOutput(this.out);
  }

  /** Throws {@link InputException} if a GIF cannot play this. */
  public static void requirePlayable(Reel reel) {
    if (reel.fps() > MOST_FPS) {
      throw new InputException(
          "a GIF plays at most " + MOST_FPS + " frames a second; use fewer, or write an APNG");
    }
  }

  @Override
  public WriteStep encode(int index, int[] argb) {
    Quantizer.Indexed own = Quantizer.index(argb, Quantizer.MOST);
    return () -> {
      GifFrames.Stored stored = frames.next(argb, own);
      if (pending != null) {
        write(index - 1, pending, stored.overlays());
      }
      pending = stored.image();
      if (reel.isLast(index)) {
        write(index, stored.image(), false);
      }
    };
  }

  private BufferedImage image(Quantizer.Indexed indexed, boolean transparent) {
    var colors =
        new IndexColorModel(
            8,
            indexed.palette.length,
            indexed.palette,
            0,
            false,
            transparent ? 0 : -1,
            DataBuffer.TYPE_BYTE);
    var image =
        new BufferedImage(reel.width(), reel.height(), BufferedImage.TYPE_BYTE_INDEXED, colors);
    image.getRaster().setDataElements(0, 0, reel.width(), reel.height(), indexed.pixels);
    return image;
  }

  /** A frame that {@code stays} is not cleared away before the next is drawn. */
  private void write(int index, Quantizer.Indexed indexed, boolean stays) throws IOException {
    if (index == 0) {
      writer.prepareWriteSequence(null);
    }
    boolean transparent = indexed.palette[0] == 0;
    BufferedImage image = image(indexed, transparent);
    ImageWriteParam options = writer.getDefaultWriteParam();
    options.setProgressiveMode(ImageWriteParam.MODE_DISABLED);
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), options);
    var root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
    IIOMetadataNode control = child(root, "GraphicControlExtension");
    control.setAttribute("disposalMethod", stays ? "doNotDispose" : "restoreToBackgroundColor");
    control.setAttribute("userInputFlag", "FALSE");
    control.setAttribute("transparentColorFlag", transparent ? "TRUE" : "FALSE");
    control.setAttribute("transparentColorIndex", "0");
    control.setAttribute("delayTime", Integer.toString(reel.ticks(index, TICKS_PER_SECOND)));
    if (index == 0) {
      IIOMetadataNode loop = child(child(root, "ApplicationExtensions"), "ApplicationExtension");
      loop.setAttribute("applicationID", "NETSCAPE");
      loop.setAttribute("authenticationCode", "2.0");
      loop.setUserObject(new byte[] {1, 0, 0});
    }
    metadata.mergeTree(root.getNodeName(), root);
    writer.writeToSequence(new IIOImage(image, null, metadata), options);
    if (reel.isLast(index)) {
      writer.endWriteSequence();
    }
    out.flush();
  }

  private static IIOMetadataNode child(IIOMetadataNode parent, String name) {
    var child = new IIOMetadataNode(name);
    parent.appendChild(child);
    return child;
  }

  @Override
  public void close() {
    writer.dispose();
  }
}
