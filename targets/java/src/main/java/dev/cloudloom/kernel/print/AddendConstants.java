package dev.cloudloom.kernel.print;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.emit.Names;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Constant vectors for fused multiply-adds. The instruction overwrites its addend, so a constant
 * kept in a register must first be copied, which takes a vector unit as long again. A static vector
 * is instead loaded afresh, by another unit, as long as each use in a stage has its own.
 */
final class AddendConstants {
  /** A class's static initialiser has room for a few times this many. */
  private static final int MOST = 1000;

  private record Use(String literal, int ordinal) {}

  private final Names names;
  private final Map<Use, String> fields = new LinkedHashMap<>();

  AddendConstants(Names names) {
    this.names = names;
  }

  /** The vector for a stage's first, second or later use of a float, unless there are too many. */
  @Nullable String of(String literal, int ordinal) {
    Use use = new Use(literal, ordinal);
    if (fields.size() < MOST && !fields.containsKey(use)) {
      String digits = literal.replaceAll("^-|f$", "").toUpperCase(Locale.ROOT);
      String name = (literal.startsWith("-") ? "MINUS_" : "PLUS_") + digits;
      fields.put(use, names.fresh(ordinal == 1 ? name : name + "_COPY", "_"));
    }
    return fields.get(use);
  }

  void declare(TypeSpec.Builder shader) {
    fields.forEach(
        (use, name) ->
            shader.addField(
                FieldSpec.builder(ClassName.get("", "FloatVector"), name, PRIVATE, STATIC, FINAL)
                    .initializer("broadcast(F, $L)", use.literal())
                    .build()));
  }
}
