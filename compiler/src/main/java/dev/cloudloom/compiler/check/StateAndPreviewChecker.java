package dev.cloudloom.compiler.check;

import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.compiler.types.ValueType.Numeric;
import dev.cloudloom.grammar.syntax.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks a graph's {@code state} and {@code preview} blocks. */
final class StateAndPreviewChecker {
  private final CheckingContext context;
  private final Kind kind;
  private final Map<String, TypedExpression> entries = new HashMap<>();
  private final Set<String> seen = new HashSet<>();
  private RenderState.Blend blend = RenderState.DEFAULT.blend();
  private RenderState.Cull cull = RenderState.DEFAULT.cull();
  private Preview.Mesh mesh = Preview.DEFAULT.mesh();

  StateAndPreviewChecker(CheckingContext context, Kind kind) {
    this.context = context;
    this.kind = kind;
  }

  RenderState blending() {
    RenderState usual = RenderState.DEFAULT;
    return new RenderState(blend, cull, usual.depthTest(), usual.depthWrite(), usual.downscale());
  }

  Preview.Mesh mesh() {
    return mesh;
  }

  Map<String, TypedExpression> entries() {
    return entries;
  }

  /** Takes in a member of the graph, if it is one of the two blocks. */
  void check(Member member) {
    if (member instanceof Member.State state) {
      List<String> names = new ArrayList<>(List.of("blend", "cull", "depth_test", "depth_write"));
      if (kind == Kind.SKY) {
        names.add("downscale");
      }
      check("`state`", state.values(), names);
    } else if (member instanceof Member.Preview preview) {
      List<String> names =
          new ArrayList<>(kind == Kind.SURFACE ? List.of("size", "mesh") : List.of("size"));
      Scene.parameters(kind).forEach(parameter -> names.add(parameter.name()));
      check("the preview of a " + kind.word() + " graph", preview.values(), names);
    }
  }

  private void check(String block, List<Member.Binding> bindings, List<String> names) {
    ErrorCollector errors = context.errors();
    for (Member.Binding binding : bindings) {
      String name = binding.name().text();
      if (!names.contains(name)) {
        errors.add(
            binding.name().span(),
            block + " has no `" + name + "`" + errors.suggestOrList(name, names));
        continue;
      } else if (!seen.add(name)) {
        errors.add(binding.name().span(), "`" + name + "` is set twice; remove one");
      }
      switch (name) {
        case "blend" -> blend = word(binding, RenderState.Blend.values());
        case "cull" -> cull = word(binding, RenderState.Cull.values());
        case "mesh" -> mesh = word(binding, Preview.Mesh.values());
        default ->
            entries.put(name, context.check(binding.value(), typeOf(name), "`" + name + "`"));
      }
    }
  }

  private ValueType typeOf(String entry) {
    for (Parameter parameter : Scene.parameters(kind)) {
      if (parameter.name().equals(entry)) {
        return parameter.type() instanceof Type.Image
            ? ValueType.Resource.TEXTURE2D
            : new Numeric(parameter.type(), parameter.role() == Parameter.Role.COLOR);
      }
    }
    return switch (entry) {
      case "size" -> ValueType.of(Type.VEC2);
      case "downscale" -> Numeric.INT;
      default -> Numeric.BOOL;
    };
  }

  private <E extends Enum<E>> E word(Member.Binding binding, E[] choices) {
    List<String> words =
        Stream.of(choices).map(choice -> choice.name().toLowerCase(Locale.ROOT)).toList();
    return choices[
        ResourceChecker.word(binding.name().text(), binding.value(), words, context.errors())];
  }
}
