package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The text of a {@link Handover}: how its varyings are declared, assigned and read. */
final class Varyings {
  private record Named(String name, List<Value> values) {
    boolean isTable() {
      return Handover.isTable(values.getFirst());
    }

    Type type() {
      return values.size() == 1
          ? values.getFirst().type()
          : Scalar.FLOAT.times(Handover.width(values));
    }
  }

  private final List<Named> all = new ArrayList<>();
  private final Map<Value, String> readings = new HashMap<>();

  /** Names the varyings, and adds a part for each. */
  Varyings(Handover handover, Symbols symbols, Parts parts) {
    for (List<Value> values : handover.varyings()) {
      String hint = values.size() > 1 ? "v_frame" : "v_" + Hints.of(values.getFirst());
      all.add(new Named(symbols.global(hint), values));
      parts.add(declare(all.getLast()));
    }
  }

  private Part declare(Named varying) {
    StringJoiner doc = new StringJoiner(", ");
    int offset = 0;
    for (Value value : varying.values()) {
      if (varying.values().size() > 1) {
        String components = "xyzw".substring(offset, offset + value.type().length());
        offset += components.length();
        readings.put(value, varying.name() + "." + components);
        doc.add(components + ": " + Hints.of(value));
      } else {
        readings.put(value, varying.name());
      }
    }
    return new Part.Varying(varying.name(), varying.type(), true, null, doc.toString());
  }

  /** The text by which the fragment stage reads each value that it is handed. */
  Map<Value, String> readings() {
    return readings;
  }

  /** Writes the vertex stage's statements, which compute all the values, and hands those over. */
  void assign(Statements body, Expressions expressions, Lines out) {
    for (Named varying : all) {
      if (varying.isTable()) {
        body.collectInto(varying.values().getFirst(), varying.name());
      }
    }
    body.writeAll();
    for (Named varying : all) {
      if (!varying.isTable()) {
        List<Value> values = varying.values();
        String text = values.stream().map(expressions::text).collect(Collectors.joining(", "));
        String whole = values.size() == 1 ? text : varying.type() + "(" + text + ")";
        out.add(varying.name() + " = " + whole + ";");
      }
    }
  }
}
