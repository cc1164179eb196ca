package dev.cloudloom.compiler.pass;

import dev.cloudloom.compiler.Clouds;
import dev.cloudloom.compiler.ir.Value;
import java.util.List;

/** The IR of small graphs. */
public final class Ir {
  private Ir() {}

  /** One root: the float {@code it}, which the bindings define. */
  public static List<Value> of(String bindings) {
    return of("", bindings);
  }

  public static List<Value> of(String nodes, String bindings) {
    Value color =
        Clouds.compile(nodes + Clouds.canvas(bindings + "\noutput color = vec4(it)")).color();
    return List.of(color.operand(0));
  }
}
