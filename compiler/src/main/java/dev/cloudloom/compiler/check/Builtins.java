package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.check.ValueType.Numeric;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.grammar.syntax.Name;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The names that have a value without being defined. */
final class Builtins {
  private record Meaning(Form form, ValueType type) {}

  private static final Map<String, Meaning> MEANINGS = meanings();

  private Builtins() {}

  private static Map<String, Meaning> meanings() {
    Map<String, Meaning> all = new HashMap<>();
    for (Builtin builtin : Builtin.values()) {
      if (Stream.of(Kind.values()).anyMatch(kind -> kind.has(builtin))) {
        ValueType type =
            builtin == Builtin.SPRITE_TINT ? Numeric.COLOR : ValueType.of(builtin.type());
        all.put(builtin.word(), new Meaning(new Form.Input(builtin), type));
      }
    }
    for (Coordinate coordinate : Coordinate.values()) {
      all.put(
          coordinate.word(),
          new Meaning(new Form.Current(coordinate), ValueType.of(coordinate.type())));
    }
    all.put("sprite", new Meaning(new Form.Sprite(), ValueType.Resource.TEXTURE2D));
    all.put("linear_light", new Meaning(new Form.LinearLight(), Numeric.BOOL));
    all.put("pi", new Meaning(new Form.Constant(Literal.of(Type.FLOAT, Math.PI)), Numeric.FLOAT));
    all.put("tau", new Meaning(new Form.Constant(Literal.of(Type.FLOAT, Math.TAU)), Numeric.FLOAT));
    return all;
  }

  static Set<String> names() {
    return MEANINGS.keySet();
  }

  static Optional<Term> read(Name name) {
    return Optional.ofNullable(MEANINGS.get(name.text()))
        .map(meaning -> new Term(meaning.form(), meaning.type(), name.span()));
  }
}
