package dev.cloudloom.kernel.print;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.MethodSpec;
import java.nio.ByteBuffer;

/** A kind of buffer that a kernel fills. */
enum BufferFormat {
  ARGB(int[].class, "argb", "0, width", "an int a pixel: 8-bit sRGB with straight alpha"),
  FLOATS(
      float[].class,
      "rgba",
      "0, 4 * width",
      "four floats a pixel: sRGB and straight alpha, not clamped"),
  BYTES(
      ByteBuffer.class,
      "rgba",
      "rgba.position(), 4 * width",
      "bytes of red, green, blue and straight alpha, in sRGB; its position does not move");

  private final Class<?> type;
  private final String parameter;
  private final String wholeLayout;
  private final String doc;

  BufferFormat(Class<?> type, String parameter, String wholeLayout, String doc) {
    this.type = type;
    this.parameter = parameter;
    this.wholeLayout = wholeLayout;
    this.doc = doc;
  }

  /** The start of a public method that takes a frame's size and time. */
  static MethodSpec.Builder frame(String name, String summary) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc(
            """
            $L

            @param width of the whole frame, in pixels
            @param height of the whole frame
            @param time in seconds
            """,
            summary)
        .addModifiers(PUBLIC)
        .addParameter(int.class, "width")
        .addParameter(int.class, "height")
        .addParameter(double.class, "time");
  }

  /** The same with such a buffer. */
  MethodSpec.Builder wholeFrame(String name, String summary) {
    return addTo(frame(name, summary));
  }

  MethodSpec.Builder addTo(MethodSpec.Builder method) {
    return method.addJavadoc("@param $L $L\n", parameter, doc).addParameter(type, parameter);
  }

  /** What methods call the buffer. */
  String parameter() {
    return parameter;
  }

  /** The offset and the stride of a whole frame in it, as arguments. */
  String wholeLayout() {
    return wholeLayout;
  }
}
