package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.diagnostics.CompileException;
import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one call, typed but not yet converted.
 *
 * @param names for each value its name, or null if it goes by position
 */
record CallArguments(List<@Nullable Name> names, List<TypedExpression> values) {
  static CallArguments check(List<Expression.Argument> written, CheckingContext context) {
    List<TypedExpression> values = new ArrayList<>();
    written.forEach(argument -> values.add(context.check(argument.value())));
    return new CallArguments(namesOf(written), values);
  }

  static List<@Nullable Name> namesOf(List<Expression.Argument> written) {
    List<@Nullable Name> names = new ArrayList<>();
    written.forEach(argument -> names.add(argument.name()));
    return names;
  }

  /** Gives each argument its input, by position and then by name; the keys are the inputs. */
  Map<String, TypedExpression> place(String callee, List<String> inputs, ErrorCollector errors) {
    Map<String, TypedExpression> placed = new LinkedHashMap<>();
    boolean named = false;
    for (int i = 0; i < values.size(); i++) {
      Name name = names.get(i);
      TypedExpression value = values.get(i);
      if (name != null) {
        named = true;
        if (!inputs.contains(name.text())) {
          throw new CompileException(
              name.span(),
              "`"
                  + callee
                  + "` has no input `"
                  + name.text()
                  + "`"
                  + errors.suggestOrList(name.text(), inputs));
        } else if (placed.put(name.text(), value) != null) {
          throw new CompileException(
              name.span(), "`" + name.text() + "` is given twice; remove one");
        }
      } else if (named) {
        throw new CompileException(value.span(), "an argument after a named one needs a name too");
      } else if (i >= inputs.size()) {
        String takes =
            inputs.isEmpty()
                ? "no arguments"
                : "only "
                    + ErrorCollector.listed(
                        inputs.stream().map(input -> "`" + input + "`").toList(), "and");
        throw new CompileException(
            value.span(), "too many arguments: `" + callee + "` takes " + takes);
      } else {
        placed.put(inputs.get(i), value);
      }
    }
    return placed;
  }

  /** The values for a constructor, which has no names for them. */
  List<TypedExpression> positional(String callee) {
    for (Name name : names) {
      if (name != null) {
        throw new CompileException(
            name.span(),
            "the arguments of `" + callee + "` have no names; remove `" + name.text() + ":`");
      }
    }
    return values.stream().map(Conversions::valid).toList();
  }
}
