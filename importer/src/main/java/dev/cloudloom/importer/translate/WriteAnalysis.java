package dev.cloudloom.importer.translate;

import dev.cloudloom.importer.syntax.GlslExpression;
import dev.cloudloom.importer.syntax.GlslStatement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what code may assign to, without running it: a loop has to know what it carries before its
 * body is translated. The answer can be too large, never too small.
 */
final class WriteAnalysis {
  private final Map<String, List<GlslStatement.Function>> functions;

  /** The globals that the functions of each name write, directly or through others. */
  private final Map<String, Set<String>> globals = new HashMap<>();

  private final Set<String> anywhere = new HashSet<>();

  /**
   * What some code touches.
   *
   * @param names what it assigns to but does not declare
   * @param globals what the functions that it calls assign to
   * @param callees the shader's functions that it calls
   */
  record Written(Set<String> names, Set<String> globals, Set<String> callees) {
    boolean isEmpty() {
      return names.isEmpty() && globals.isEmpty();
    }

    boolean has(String name) {
      return names.contains(name) || globals.contains(name);
    }
  }

  WriteAnalysis(Map<String, List<GlslStatement.Function>> functions) {
    this.functions = functions;
    Map<String, Set<String>> callers = new HashMap<>();
    Deque<Map.Entry<String, String>> pending = new ArrayDeque<>();
    functions.forEach(
        (name, overloads) -> {
          for (GlslStatement.Function function : overloads) {
            var scan = new Scan();
            scan.block(
                Stream.<GlslStatement>concat(
                        function.parameters().stream(), Stream.of(function.body()))
                    .toList());
            scan.found.names().forEach(global -> pending.add(Map.entry(name, global)));
            scan.found
                .callees()
                .forEach(it -> callers.computeIfAbsent(it, _ -> new HashSet<>()).add(name));
          }
        });
    while (!pending.isEmpty()) {
      Map.Entry<String, String> write = pending.pop();
      anywhere.add(write.getValue());
      if (globals.computeIfAbsent(write.getKey(), _ -> new TreeSet<>()).add(write.getValue())) {
        callers
            .getOrDefault(write.getKey(), Set.of())
            .forEach(caller -> pending.add(Map.entry(caller, write.getValue())));
      }
    }
  }

  /** The variable that an expression is, or is a part of. */
  static @Nullable String variable(GlslExpression expression) {
    return switch (expression.expanded()) {
      case GlslExpression.Member member -> variable(member.base());
      case GlslExpression.Index index -> variable(index.base());
      case GlslExpression.Name name -> name.text();
      default -> null;
    };
  }

  boolean isWritten(String global) {
    return anywhere.contains(global);
  }

  Written of(List<? extends GlslStatement> statements) {
    var scan = new Scan();
    scan.block(statements);
    return scan.found;
  }

  Written of(@Nullable GlslExpression expression) {
    var scan = new Scan();
    scan.expression(expression);
    return scan.found;
  }

  private final class Scan {
    private final Written found =
        new Written(new LinkedHashSet<>(), new LinkedHashSet<>(), new HashSet<>());
    private final Deque<Set<String>> locals = new ArrayDeque<>();

    void block(List<? extends GlslStatement> statements) {
      locals.push(new HashSet<>());
      statements.forEach(this::statement);
      locals.pop();
    }

    private void statement(GlslStatement statement) {
      switch (statement) {
        case GlslStatement.Comment _,
            GlslStatement.Setting _,
            GlslStatement.Struct _,
            GlslStatement.Function _,
            GlslStatement.Label _ -> {}
        case GlslStatement.Declaration it -> {
          expression(it.start());
          locals.getFirst().add(it.name());
        }
        case GlslStatement.Block it -> block(it.statements());
        case GlslStatement.Evaluate it -> expression(it.expression());
        case GlslStatement.If it -> {
          expression(it.condition());
          block(List.of(it.then(), it.otherwise()));
        }
        case GlslStatement.For it -> {
          locals.push(new HashSet<>());
          it.start().forEach(this::statement);
          expression(it.test());
          expression(it.step());
          statement(it.body());
          locals.pop();
        }
        case GlslStatement.Switch it -> {
          expression(it.subject());
          statement(it.body());
        }
        case GlslStatement.Jump it -> {
          expression(it.value());
          if (it.keyword().equals(TranslationContext.DISCARD)) {
            found.names().add(TranslationContext.DISCARD);
          }
        }
      }
    }

    void expression(@Nullable GlslExpression expression) {
      if (expression == null) {
        return;
      }
      expression.children().forEach(this::expression);
      if (expression instanceof GlslExpression.Assign assign) {
        target(assign.target());
      } else if (expression instanceof GlslExpression.Call call
          && call.callee() instanceof GlslExpression.Name name) {
        call(name.text(), call.arguments());
      }
    }

    private void call(String name, List<GlslExpression> arguments) {
      if (name.equals("modf") && !arguments.isEmpty()) {
        target(arguments.getLast());
      }
      for (GlslStatement.Function function : functions.getOrDefault(name, List.of())) {
        found.callees().add(name);
        found.globals().addAll(globals.getOrDefault(name, Set.of()));
        for (int i = 0; i < Math.min(arguments.size(), function.parameters().size()); i++) {
          if (function.parameters().get(i).isOutput()) {
            target(arguments.get(i));
          }
        }
      }
    }

    private void target(GlslExpression target) {
      String name = variable(target);
      if (name != null && locals.stream().noneMatch(it -> it.contains(name))) {
        found.names().add(name);
      }
    }
  }
}
