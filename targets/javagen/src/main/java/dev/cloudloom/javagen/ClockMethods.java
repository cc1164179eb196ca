package dev.cloudloom.javagen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.clock.ClockCode;
import dev.cloudloom.compiler.clock.ClockCode.Language;
import dev.cloudloom.compiler.clock.Motion;
import java.util.List;
import java.util.stream.Gatherers;

/** The part of a clock that is the same in a kernel and in an LWJGL class. */
public final class ClockMethods {
  /** HotSpot never compiles a method of over 8,000 bytes, and a line takes up to about 35. */
  private static final int LINES_A_METHOD = 200;

  private ClockMethods() {}

  /**
   * The statements that advance the motions to {@code time}. It adds to the class what they call.
   * Keyed speeds can take thousands of lines, which are then cut into several methods.
   */
  public static CodeBlock advance(
      TypeSpec.Builder type, List<Motion> motions, ClockCode.Reader reader) {
    List<String> lines = ClockCode.advance(motions, Language.JAVA, reader);
    if (lines.size() <= LINES_A_METHOD) {
      return code(lines);
    }
    type.addField(array(double.class, Language.NUMBERS, lines.size()))
        .addField(array(boolean.class, Language.TRUTHS, lines.size()));
    List<List<String>> bodies =
        ClockCode.advance(motions, Language.JAVA_WITHOUT_LOCALS, reader).stream()
            .gather(Gatherers.windowFixed(LINES_A_METHOD))
            .toList();
    CodeBlock.Builder calls = CodeBlock.builder();
    for (int i = 0; i < bodies.size(); i++) {
      MethodSpec part =
          MethodSpec.methodBuilder("advance_" + i)
              .addModifiers(PRIVATE)
              .addParameter(double.class, "time")
              .addCode(code(bodies.get(i)))
              .build();
      type.addMethod(part);
      calls.addStatement("$N(time)", part);
    }
    return calls.build();
  }

  private static FieldSpec array(Class<?> element, String name, int length) {
    return FieldSpec.builder(element.arrayType(), name, PRIVATE, FINAL)
        .initializer("new $T[$L]", element, length)
        .build();
  }

  private static CodeBlock code(List<String> lines) {
    return CodeBlock.of("$L\n", String.join("\n", lines));
  }

  /** The method that advances one motion, which {@link ClockCode#advance} calls. */
  public static MethodSpec move() {
    return MethodSpec.methodBuilder("move")
        .addModifiers(PRIVATE)
        .addParameter(int.class, "index")
        .addParameter(double.class, "rate")
        .addParameter(double.class, "tick")
        .addCode(code(ClockCode.move(Language.JAVA)))
        .build();
  }
}
