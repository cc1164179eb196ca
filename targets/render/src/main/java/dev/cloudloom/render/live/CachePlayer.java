package dev.cloudloom.render.live;

import static java.util.Objects.requireNonNullElse;

import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.live.CacheUniforms;
import dev.cloudloom.compiler.live.KeyframeScheduler;
import dev.cloudloom.compiler.live.KeyframeScheduler.Keyframe;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.render.Renderer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws one cache's keyframes with a renderer, and keeps them in memory as half floats. */
final class CachePlayer implements AutoCloseable {
  private static final int CHANNELS = 4;

  private final CacheInputs inputs;
  private final KeyframeScheduler scheduler;
  private final Renderer renderer;
  private final Texture[] images = new Texture[3];
  private List<Setting> textures = List.of();
  private Frame whole;
  private @Nullable Frame last;
  private ByteBuffer texels = ByteBuffer.allocate(0);
  private float[] tile = new float[0];
  private long texelsDrawn;

  CachePlayer(CacheInputs inputs, Renderer renderer) {
    this.inputs = inputs;
    this.renderer = renderer;
    Arrays.fill(images, Texture.WHITE.convertedTo(ImageFormat.HALF));
    scheduler = inputs.plan().scheduler();
    whole = Frame.of(inputs.plan().pass());
  }

  /** Draws this frame's share, and gives the display's uniforms. */
  Settings advance(Frame frame, double quality) {
    scheduler.resize(frame.width(), frame.height(), quality);
    if (!textures.equals(inputs.textures(frame))) {
      textures = inputs.textures(frame);
      scheduler.cut();
    }
    scheduler.advance(inputs.watched(frame));
    Keyframe drawn = scheduler.drawn();
    if (scheduler.hasStarted()) {
      whole =
          inputs
              .forPass(drawn, frame)
              .with(shown(frame))
              .with(inputs.forHistory(requireNonNullElse(last, frame)));
      // A new buffer, since a finished texture keeps its bytes.
      texels =
          ByteBuffer.allocate(drawn.width * drawn.height * CHANNELS * ImageFormat.HALF.bytes())
              .order(ByteOrder.LITTLE_ENDIAN);
    }
    int[] bounds = new int[4];
    for (int i = 0; i < scheduler.tileCount(); i++) {
      scheduler.tile(i, bounds);
      draw(bounds[0], bounds[1], bounds[2], bounds[3]);
    }
    if (scheduler.hasFinished()) {
      images[drawn.image] =
          new Texture(drawn.width, drawn.height, 1, ImageFormat.HALF, CHANNELS, texels.array());
    }
    last = frame;
    return shown(frame);
  }

  private Settings shown(Frame frame) {
    CacheUniforms uniforms = inputs.plan().uniforms();
    return inputs
        .forDisplay(scheduler, frame, true)
        .with(uniforms.older().image(), images[scheduler.older().image])
        .with(uniforms.newer().image(), images[scheduler.newer().image]);
  }

  String name() {
    return inputs.plan().name();
  }

  void cut() {
    scheduler.cut();
  }

  long texelsDrawn() {
    return texelsDrawn;
  }

  private void draw(int left, int top, int width, int height) {
    if (tile.length < width * height * CHANNELS) {
      tile = new float[width * height * CHANNELS];
    }
    renderer.draw(CacheInputs.part(whole, left, top, width, height), tile);
    for (int row = 0; row < height; row++) {
      int start = ((top + row) * whole.width() + left) * CHANNELS;
      for (int i = 0; i < width * CHANNELS; i++) {
        ImageFormat.HALF.put(texels, start + i, tile[row * width * CHANNELS + i]);
      }
    }
    texelsDrawn += (long) width * height;
  }

  @Override
  public void close() {
    renderer.close();
  }
}
