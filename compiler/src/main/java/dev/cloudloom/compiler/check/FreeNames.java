package dev.cloudloom.compiler.check;

import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.grammar.syntax.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the names of values that expressions read from outside themselves. */
final class FreeNames {
  private FreeNames() {}

  static List<Name> in(List<Expression> expressions) {
    List<Name> names = new ArrayList<>();
    expressions.forEach(expression -> add(expression, names));
    return names;
  }

  private static void add(Expression expression, List<Name> names) {
    if (expression instanceof Expression.Call call) {
      for (Expression.Argument argument : call.arguments()) {
        if (!Resources.isWord(call, argument)) {
          add(argument.value(), names);
        }
      }
      return;
    }
    if (expression instanceof Expression.Reference(Name name)) {
      names.add(name);
    } else if (expression instanceof Expression.Repeat loop) {
      addBody(loop, names);
    }
    expression.operands().forEach(operand -> add(operand, names));
  }

  private static void addBody(Expression.Repeat loop, List<Name> names) {
    Set<String> own = new HashSet<>(Set.of(loop.counter().text()));
    loop.carried().forEach(carried -> own.add(carried.name().text()));
    List<Expression> values = new ArrayList<>();
    for (Member member : loop.members()) {
      if (member instanceof Member.Binding binding) {
        own.add(binding.name().text());
        values.add(binding.value());
      } else if (member instanceof Member.Next next) {
        values.add(next.value());
      } else if (member instanceof Member.Until until) {
        values.add(until.condition());
      }
    }
    in(values).stream().filter(name -> !own.contains(name.text())).forEach(names::add);
  }
}
