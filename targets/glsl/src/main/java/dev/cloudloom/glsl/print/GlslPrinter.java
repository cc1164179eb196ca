package dev.cloudloom.glsl.print;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.shader.tree.Dependencies;
import dev.cloudloom.shader.tree.ShaderDefinition;
import dev.cloudloom.shader.tree.ShaderDefinition.ConstantArray;
import dev.cloudloom.shader.tree.ShaderDefinition.FlatVarying;
import dev.cloudloom.shader.tree.ShaderDefinition.ShaderFunction;
import dev.cloudloom.shader.tree.ShaderExpression.Local;
import dev.cloudloom.shader.tree.ShaderStatement;
import dev.cloudloom.shader.tree.ShaderTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Prints a statement tree for one engine. The host opens each main function, has its statements
 * written, adds its own, and then declares the parameters and the {@link #partsFor parts}.
 */
public final class GlslPrinter {
  private final ShaderTree tree;
  private final EngineProfile profile;
  private final List<ShaderPart> parts;

  public GlslPrinter(ShaderTree tree, EngineProfile profile) {
    this.tree = tree;
    this.profile = profile;
    parts = new ArrayList<>(profile.parts());
    tree.definitions().forEach(definition -> parts.add(part(definition)));
  }

  public ShaderTree tree() {
    return tree;
  }

  /** Writes the fragment stage, and returns the variable that then holds its colour. */
  public String writeFragment(SourceWriter out) {
    write(tree.fragment(), false, out);
    return tree.color().name();
  }

  /** Writes the assignments to the varyings that a finished fragment stage needs. */
  public void writeVertex(SourceWriter fragment, SourceWriter out) {
    List<ShaderPart> read = partsFor(fragment);
    if (ShaderParts.varyingSlots(read) > profile.varyings()) {
      throw new IllegalStateException("the host reads more varyings than its profile allows for");
    }
    for (ShaderPart part : read) {
      if (part instanceof ShaderPart.Varying varying && varying.value() != null) {
        Snippet value = varying.value();
        out.add(varying.name() + " = " + value.text() + ";");
        out.needs(varying.name());
        out.needs(value.needs());
      }
    }
    if (!tree.vertex().isEmpty()) {
      out.comment("The same for every pixel, so computed here.");
    }
    write(tree.vertex(), true, out);
  }

  /** What must be declared ahead of some main functions, in a valid order. */
  public List<ShaderPart> partsFor(SourceWriter... stages) {
    return ShaderParts.select(parts, Stream.of(stages).flatMap(s -> s.needed().stream()).toList());
  }

  private ShaderPart part(ShaderDefinition definition) {
    SourceWriter out = new SourceWriter(0);
    switch (definition) {
      case FlatVarying(String name, Type type, String doc) -> {
        return new ShaderPart.Varying(name, type, true, null, doc);
      }
      case ConstantArray(String name, Literal elements) -> {
        String value = profile.dialect().literal(elements);
        out.add("const " + GlslSyntax.declare(elements.type(), name) + " = " + value + ";");
      }
      case ShaderFunction function -> {
        out.comment(function.doc());
        out.open(signature(function));
        write(function.body(), false, out);
        out.close();
      }
    }
    return new ShaderPart.Definition(definition.name(), out.toString(), List.copyOf(out.needed()));
  }

  private static String signature(ShaderFunction function) {
    String result = Objects.toString(function.result(), "void");
    StringJoiner text = new StringJoiner(", ", result + " " + function.name() + "(", ")");
    function.inputs().forEach(input -> text.add(declare(input)));
    function.outputs().forEach(output -> text.add("out " + declare(output)));
    return text.toString();
  }

  private void write(List<ShaderStatement> body, boolean inVertexStage, SourceWriter out) {
    Dependencies dependencies = Dependencies.of(body);
    out.needs(dependencies.names());
    dependencies.inputs().forEach(in -> out.needs(profile.reading(in, inVertexStage).needs()));
    ExpressionPrinter expressions =
        new ExpressionPrinter(profile.dialect(), in -> profile.reading(in, inVertexStage).text());
    body.forEach(statement -> write(statement, expressions, out));
  }

  private static void write(ShaderStatement statement, ExpressionPrinter print, SourceWriter out) {
    switch (statement) {
      case ShaderStatement.Declare(Local variable, var initial) ->
          out.add(declare(variable) + (initial == null ? "" : " = " + print.text(initial)) + ";");
      case ShaderStatement.Assign(var target, var value) ->
          out.add(print.assignment(target, value) + ";");
      case ShaderStatement.Invoke(String function, var arguments, List<Local> outputs) -> {
        var all = Stream.concat(arguments.stream(), outputs.stream()).toList();
        out.add(print.call(function, all) + ";");
      }
      case ShaderStatement.If(var condition, var whenTrue, var whenFalse) -> {
        out.open("if (" + print.text(condition) + ")");
        whenTrue.forEach(inner -> write(inner, print, out));
        if (!whenFalse.isEmpty()) {
          out.otherwise();
          whenFalse.forEach(inner -> write(inner, print, out));
        }
        out.close();
      }
      case ShaderStatement.For(Local counter, var count, var body) -> {
        out.open(
            "for (int %1$s = 0; %1$s < %2$s; %1$s++)"
                .formatted(counter.name(), print.bound(count)));
        body.forEach(inner -> write(inner, print, out));
        out.close();
      }
      case ShaderStatement.DoWhile(Local counter, var count, var body) -> {
        out.add(declare(counter) + " = 0;");
        out.open("do");
        body.forEach(inner -> write(inner, print, out));
        out.close(" while (++" + counter.name() + " < " + print.bound(count) + ");");
      }
      case ShaderStatement.BreakIf(var condition) -> guarded(print.text(condition), "break;", out);
      case ShaderStatement.DiscardIf(var condition) ->
          guarded(print.text(condition), "discard;", out);
      case ShaderStatement.Return(var value) -> out.add("return " + print.text(value) + ";");
    }
  }

  private static void guarded(String condition, String statement, SourceWriter out) {
    out.open("if (" + condition + ")");
    out.add(statement);
    out.close();
  }

  private static String declare(Local variable) {
    return GlslSyntax.declare(variable.type(), variable.name());
  }
}
