package dev.cloudloom.editor.inspector;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.Comments;
import dev.cloudloom.compiler.graph.Constant;
import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.Syntax;
import dev.cloudloom.compiler.graph.edit.Relocating;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Name;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value in the shape that its control works on. */
sealed interface Content
    permits Content.Numbers,
        Content.Choice,
        Content.Formula,
        Content.Wired,
        Content.File,
        Stops,
        Palette {
  /** As the language writes it. */
  String text();

  /** Whether its control goes under its label, at the pane's full width. */
  default boolean isWide() {
    return this instanceof File || this instanceof Stops || this instanceof Palette;
  }

  /** Equal for two contents that one control can show in turn. */
  default Object shape() {
    return getClass();
  }

  /**
   * A scalar, a vector or a colour.
   *
   * @param point whether a whole float must be told from an int
   */
  record Numbers(Constant constant, Parameter.@Nullable Range range, boolean point)
      implements Content {
    @Override
    public String text() {
      return constant.text(point);
    }

    @Override
    public Object shape() {
      return List.of(constant.type(), Optional.ofNullable(range));
    }

    Numbers with(Constant next) {
      return new Numbers(next, range, point);
    }
  }

  record Choice(String text, List<String> words) implements Content {}

  /** Whatever has no better control. */
  record Formula(String text) implements Content {}

  /** An input that another node feeds. */
  record Wired(String text, String node) implements Content {}

  /**
   * A texture, or a palette that is in a file.
   *
   * @param path empty if there is none yet
   * @param options the text of each argument after the path, by name
   */
  record File(String callee, String path, Map<String, String> options) implements Content {
    @Override
    public String text() {
      return Stream.concat(
              Stream.of(Syntax.quoted(path)),
              options.entrySet().stream().map(each -> each.getKey() + ": " + each.getValue()))
          .collect(Collectors.joining(", ", callee + "(", ")"));
    }

    @Override
    public Object shape() {
      return List.of(callee, options.containsKey("slices"));
    }

    boolean isPalette() {
      return callee.equals("palette");
    }

    /** With an argument set, or for an empty text, left out. */
    File with(String option, String text) {
      Map<String, String> changed = new LinkedHashMap<>(options);
      changed.put(option, text);
      changed.values().remove("");
      return new File(callee, path, changed);
    }

    File at(Path folder, Path file) {
      return new File(callee, Relocating.way(folder, file), options);
    }

    Path in(Path folder) {
      return InputFiles.named(folder, path);
    }
  }

  /** What is written in an input or a block, as the first of these that can hold all of it. */
  static Content of(@Nullable Expression value, Input.Contract contract) {

    if (value == null) {
      return contract.accepts().contains(ValueType.Resource.TEXTURE2D)
          ? new File("texture", "", Map.of())
          : new Formula("");
    }
    return Constant.of(value)
        .<Content>map(
            constant ->
                new Numbers(
                    constant.fitted(contract.accepts()),
                    contract.limits().orElse(null),
                    contract.needsPoint()))
        .or(() -> value instanceof Expression.Call call ? resource(call) : Optional.empty())
        .orElseGet(() -> new Formula(Comments.oneLine(value.span().text())));
  }

  private static Optional<? extends Content> resource(Expression.Call call) {
    String callee = call.callee().text();
    List<Expression> arguments = Syntax.children(call);
    String path =
        !arguments.isEmpty() && arguments.getFirst() instanceof Expression.StringLiteral name
            ? name.value()
            : "";
    if (callee.equals("texture") || (callee.equals("palette") && !path.isEmpty())) {
      Map<String, String> options = new LinkedHashMap<>();
      for (Expression.Argument argument : call.arguments()) {
        Name name = argument.name();
        if (name != null) {
          options.put(name.text(), argument.value().span().text());
        }
      }
      return Optional.of(new File(callee, path, options));
    }
    return switch (callee) {
      case "gradient", "curve" -> Stops.of(callee.equals("gradient"), arguments);
      case "palette" -> Palette.of(arguments);
      default -> Optional.empty();
    };
  }
}
