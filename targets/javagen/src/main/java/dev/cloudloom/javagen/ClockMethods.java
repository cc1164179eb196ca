package dev.cloudloom.javagen;

import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.MethodSpec;
import dev.cloudloom.compiler.clock.ClockCode;

/** The part of a clock that is the same in a kernel and in an LWJGL class. */
public final class ClockMethods {
  private ClockMethods() {}

  /** The method that advances one motion, which {@link ClockCode#advance} calls. */
  public static MethodSpec move() {
    return MethodSpec.methodBuilder("move")
        .addModifiers(PRIVATE)
        .addParameter(int.class, "index")
        .addParameter(double.class, "rate")
        .addParameter(double.class, "tick")
        .addCode("$L\n", String.join("\n", ClockCode.move(ClockCode.Language.JAVA)))
        .build();
  }
}
