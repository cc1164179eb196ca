package dev.cloudloom.javagen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Texture;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/** The images that a generated class carries in its source, and the code that unpacks them. */
final class EmbeddedImages {
  /** Up to this many pixels are written as colours, so that a palette can be read and edited. */
  private static final int MOST_LISTED = 64;

  /** The level of compression. A higher one makes baked noise no smaller. */
  private static final int LEVEL = 3;

  private static final int LINE = 88;

  /** A string constant holds at most 65,535 bytes. */
  private static final int CONSTANT = LINE * 700;

  private final ClassName owner;
  private final Names names;
  private final String inflate;
  private final String unpackBytes;
  private final String unpackFloats;
  private final Map<Texture, String> constants = new LinkedHashMap<>();

  EmbeddedImages(ClassName owner, Names names) {
    this.owner = owner;
    this.names = names;
    this.inflate = JavaText.fresh(names, "inflate");
    this.unpackBytes = JavaText.fresh(names, "argb_pixels");
    this.unpackFloats = JavaText.fresh(names, "float_pixels");
  }

  /** The constant that holds an image. Equal images share one. */
  String constant(Texture texture, String hint) {
    return constants.computeIfAbsent(texture, _ -> names.fresh(Names.constant(hint + "_image")));
  }

  void addTo(TypeSpec.Builder type) {
    Set<ImageRecords> packed = EnumSet.noneOf(ImageRecords.class);
    constants.forEach(
        (texture, name) -> {
          ImageRecords kind = ImageRecords.of(texture.format());
          boolean listed = kind == ImageRecords.BYTES && texture.pixelCount() <= MOST_LISTED;
          if (!listed) {
            packed.add(kind);
          }
          type.addField(
              FieldSpec.builder(kind.texture(owner), name, PRIVATE, STATIC, FINAL)
                  .initializer(
                      "new $T($L, $L, $L, $L)",
                      kind.texture(owner),
                      texture.width(),
                      texture.height(),
                      texture.depth(),
                      listed ? listed(texture) : deflated(texture))
                  .build());
        });
    packed.forEach(
        kind -> type.addMethod(kind == ImageRecords.BYTES ? byteUnpacker() : floatUnpacker()));
    if (!packed.isEmpty()) {
      type.addMethod(inflater());
    }
  }

  private static CodeBlock listed(Texture texture) {
    return Arrays.stream(texture.argb())
        .mapToObj(argb -> CodeBlock.of("0x$L", Integer.toHexString(argb)))
        .collect(CodeBlock.joining(",$W", "new int[] {", "}"));
  }

  private CodeBlock deflated(Texture texture) {
    boolean floats = texture.format() != ImageFormat.BYTE;
    // Java 17 cannot convert half floats.
    Texture stored = floats ? texture.convertedTo(ImageFormat.FLOAT) : texture;
    byte[] bytes = stored.bytes(0, stored.depth());
    String text;
    try (var deflater = new Deflater(LEVEL);
        InputStream in =
            new DeflaterInputStream(new ByteArrayInputStream(bytes), deflater, bytes.length)) {
      text = Base64.getEncoder().encodeToString(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<String> blocks = new ArrayList<>();
    for (String block : pieces(text, CONSTANT)) {
      blocks.add("\"\"\"\n" + String.join("\n", pieces(block, LINE)) + "\"\"\"");
    }
    return CodeBlock.of(
        "$N($L, $>$>$L$<$<)",
        floats ? unpackFloats : unpackBytes,
        stored.channels(),
        String.join(", ", blocks));
  }

  private static List<String> pieces(String text, int length) {
    List<String> pieces = new ArrayList<>();
    for (int start = 0; start < text.length(); start += length) {
      pieces.add(text.substring(start, Math.min(text.length(), start + length)));
    }
    return pieces;
  }

  private static MethodSpec.Builder unpacker(String name, Class<?> pixels, String numbers) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc(
            "Pixels from their R, RG or RGBA $L, deflated and written in Base64.\n", numbers)
        .addModifiers(PRIVATE, STATIC)
        .returns(pixels)
        .addParameter(int.class, "channels")
        .addParameter(String[].class, "text")
        .varargs();
  }

  private MethodSpec byteUnpacker() {
    return unpacker(unpackBytes, int[].class, "bytes")
        .addCode(
            """
            byte[] bytes = $N(text);
            int[] argb = new int[bytes.length / channels];
            for (int i = 0; i < argb.length; i++) {
              int rgba = channels == 4 ? 0 : 255;
              for (int channel = 0; channel < channels; channel++) {
                rgba |= (bytes[i * channels + channel] & 255) << (24 - 8 * channel);
              }
              argb[i] = Integer.rotateRight(rgba, 8);
            }
            return argb;
            """,
            inflate)
        .build();
  }

  private MethodSpec floatUnpacker() {
    return unpacker(unpackFloats, float[].class, "floats")
        .addCode(
            """
            var floats = $T.wrap($N(text)).order($T.LITTLE_ENDIAN).asFloatBuffer();
            float[] rgba = new float[floats.remaining() / channels * 4];
            for (int i = 0; i < rgba.length; i += 4) {
              rgba[i + 3] = 1;
              floats.get(rgba, i, channels);
            }
            return rgba;
            """,
            ByteBuffer.class,
            inflate,
            ByteOrder.class)
        .build();
  }

  private MethodSpec inflater() {
    return MethodSpec.methodBuilder(inflate)
        .addModifiers(PRIVATE, STATIC)
        .returns(byte[].class)
        .addParameter(String[].class, "text")
        .addStatement(
            "byte[] deflated = $T.getMimeDecoder().decode(String.join(\"\", text))", Base64.class)
        .beginControlFlow(
            "try (var in = new $T(new $T(deflated)))",
            InflaterInputStream.class,
            ByteArrayInputStream.class)
        .addStatement("return in.readAllBytes()")
        .nextControlFlow("catch ($T e)", IOException.class)
        .addStatement("throw new $T(e)", UncheckedIOException.class)
        .endControlFlow()
        .build();
  }
}
