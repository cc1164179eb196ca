package dev.cloudloom.javagen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Texture;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/** A generated class's {@code Texture} record, and the images that it carries in its source. */
final class Textures {
  /** Up to this many pixels are written as colours, so that a palette can be read and edited. */
  private static final int MOST_LISTED = 64;

  /** Baked noise comes out no smaller for a longer search. */
  private static final int LEVEL = 3;

  private static final int LINE = 88;

  /** A string constant holds at most 65,535 bytes. */
  private static final int CONSTANT = LINE * 700;

  private static final String SIDES = "@param width in pixels\n@param height in pixels\n";
  private static final String DEPTH = "@param depth the number of slices\n";
  private static final String PIXELS = "@param argb the pixels\n";

  private final ClassName type;
  private final Names names;
  private final String inflate;
  private final Map<Texture, String> constants = new LinkedHashMap<>();

  Textures(ClassName type, Names names) {
    this.type = type;
    this.names = names;
    this.inflate = JavaText.fresh(names, "inflate");
  }

  /** The constant that holds an image. Equal images share one. */
  String constant(Texture texture, String hint) {
    return constants.computeIfAbsent(texture, _ -> names.fresh(Names.constant(hint + "_image")));
  }

  void addTo(TypeSpec.Builder owner) {
    constants.forEach(
        (texture, name) ->
            owner.addField(
                FieldSpec.builder(type, name, PRIVATE, STATIC, FINAL)
                    .initializer(
                        "new $T($L, $L, $L, $L)",
                        type,
                        texture.width(),
                        texture.height(),
                        texture.depth(),
                        isListed(texture) ? listed(texture) : deflated(texture))
                    .build()));
    if (!constants.keySet().stream().allMatch(Textures::isListed)) {
      owner.addMethod(inflater());
    }
    owner.addType(declaration());
  }

  private static boolean isListed(Texture texture) {
    return texture.width() * texture.height() * texture.depth() <= MOST_LISTED;
  }

  private static CodeBlock listed(Texture texture) {
    return Arrays.stream(texture.argb())
        .mapToObj(argb -> CodeBlock.of("0x$L", Integer.toHexString(argb)))
        .collect(CodeBlock.joining(",$W", "new int[] {", "}"));
  }

  private CodeBlock deflated(Texture texture) {
    byte[] bytes = texture.bytes(0, texture.depth());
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
        "$N($L, $>$>$L$<$<)", inflate, texture.channels(), String.join(", ", blocks));
  }

  private static List<String> pieces(String text, int length) {
    List<String> pieces = new ArrayList<>();
    for (int start = 0; start < text.length(); start += length) {
      pieces.add(text.substring(start, Math.min(text.length(), start + length)));
    }
    return pieces;
  }

  private MethodSpec inflater() {
    return MethodSpec.methodBuilder(inflate)
        .addJavadoc("Pixels from their R, RG or RGBA bytes, deflated and written in Base64.\n")
        .addModifiers(PRIVATE, STATIC)
        .returns(int[].class)
        .addParameter(int.class, "channels")
        .addParameter(String[].class, "text")
        .varargs()
        .addStatement(
            "byte[] deflated = $T.getMimeDecoder().decode(String.join(\"\", text))", Base64.class)
        .beginControlFlow(
            "try (var in = new $T(new $T(deflated)))",
            InflaterInputStream.class,
            ByteArrayInputStream.class)
        .addStatement("byte[] bytes = in.readAllBytes()")
        .addStatement("int[] argb = new int[bytes.length / channels]")
        .beginControlFlow("for (int i = 0; i < argb.length; i++)")
        .addStatement("int rgba = channels == 4 ? 0 : 255")
        .beginControlFlow("for (int channel = 0; channel < channels; channel++)")
        .addStatement("rgba |= (bytes[i * channels + channel] & 255) << (24 - 8 * channel)")
        .endControlFlow()
        .addStatement("argb[i] = Integer.rotateRight(rgba, 8)")
        .endControlFlow()
        .addStatement("return argb")
        .nextControlFlow("catch ($T e)", IOException.class)
        .addStatement("throw new $T(e)", UncheckedIOException.class)
        .endControlFlow()
        .build();
  }

  private TypeSpec declaration() {
    return TypeSpec.recordBuilder(type)
        .addJavadoc(
            """
            An image, palette or ramp: 8-bit ARGB with straight alpha, row after row from the top,
            slice after slice. The pixels are not copied.

            """
                + SIDES
                + DEPTH
                + PIXELS)
        .addModifiers(PUBLIC)
        .recordConstructor(
            MethodSpec.constructorBuilder()
                .addParameter(int.class, "width")
                .addParameter(int.class, "height")
                .addParameter(int.class, "depth")
                .addParameter(int[].class, "argb")
                .build())
        .addMethod(
            MethodSpec.compactConstructorBuilder()
                .addJavadoc("Checks the number of pixels.\n\n" + SIDES + DEPTH + PIXELS)
                .addModifiers(PUBLIC)
                .beginControlFlow(
                    "if (width < 1 || height < 1 || depth < 1"
                        + " || (double) width * height * depth != argb.length)")
                .addStatement(
                    "throw new IllegalArgumentException($Z"
                        + "argb.length + $S + width + $S + height + $S + depth)",
                    " pixels for ",
                    "x",
                    "x")
                .endControlFlow()
                .build())
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc("A flat image.\n\n" + SIDES + PIXELS)
                .addModifiers(PUBLIC)
                .addParameter(int.class, "width")
                .addParameter(int.class, "height")
                .addParameter(int[].class, "argb")
                .addStatement("this(width, height, 1, argb)")
                .build())
        .build();
  }
}
