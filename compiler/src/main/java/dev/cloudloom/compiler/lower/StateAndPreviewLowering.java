package dev.cloudloom.compiler.lower;

import dev.cloudloom.compiler.diagnostics.ErrorCollector;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.typed.TypedExpression;
import dev.cloudloom.compiler.typed.TypedGraph;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Span;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evaluates a graph's {@code state} and {@code preview} blocks. */
record StateAndPreviewLowering(
    TypedGraph graph, ParameterLowering controls, ErrorCollector errors) {
  private static final Parameter.Range SIZES = new Parameter.Range(1, 16384, true);

  RenderState state() {
    RenderState usual = graph.blending();
    int downscale =
        ((Literal) entry("downscale", null, Literal.of(Type.INT, usual.downscale()))).bits(0);
    if (downscale != 1 && downscale != 2 && downscale != 4) {
      errors.add(place("downscale"), "`downscale` must be 1, 2 or 4, not " + downscale);
    }
    return new RenderState(
        usual.blend(),
        usual.cull(),
        flag("depth_test", usual.depthTest()),
        flag("depth_write", usual.depthWrite()),
        downscale);
  }

  Preview preview() {
    Literal size =
        (Literal)
            entry(
                "size",
                SIZES,
                Literal.of(Type.VEC2, Preview.DEFAULT.width(), Preview.DEFAULT.height()));
    if (size.number(0) % 1 != 0 || size.number(1) % 1 != 0) {
      errors.add(place("size"), "`size` must be whole pixels");
    }
    var preview = new Preview((int) size.number(0), (int) size.number(1), graph.mesh());
    try {
      Frame.requireSize(preview.width(), preview.height());
    } catch (InputException tooLarge) {
      errors.add(place("size"), "`size` is too large: " + tooLarge.getMessage());
    }
    return preview;
  }

  /** The settings of the scene's parameters. */
  Settings scene() {
    Map<Parameter, Setting> scene = new LinkedHashMap<>();
    Scene.defaults(graph.kind())
        .values()
        .forEach(
            (parameter, usual) ->
                scene.put(parameter, entry(parameter.name(), parameter.range(), usual)));
    return new Settings(scene);
  }

  /** Refuses a view that no camera could have, once {@code --set} has had its say. */
  void checkView(Settings settings) {
    if (graph.kind() == Kind.CANVAS) {
      return;
    }
    Literal camera = settings.literal(Scene.CAMERA);
    Literal target = settings.literal(Scene.LOOK_AT);
    if (IntStream.range(0, 3).allMatch(i -> camera.number(i) == target.number(i))) {
      errors.add(
          place(graph.entries().containsKey("look_at") ? "look_at" : "camera"),
          "`camera` and `look_at` are the same point, so the view has no direction; move one");
    }
    if (graph.kind() == Kind.SURFACE && settings.literal(Scene.MESH_SIZE).number(0) <= 0) {
      errors.add(place("mesh_size"), "`mesh_size` must be above 0");
    }
  }

  private @Nullable Span place(String entry) {
    TypedExpression term = graph.entries().get(entry);
    return term == null ? null : term.span();
  }

  private boolean flag(String name, boolean usual) {
    return ((Literal) entry(name, null, Literal.of(Type.BOOL, usual ? 1 : 0))).isAll(1);
  }

  private Setting entry(String name, Parameter.@Nullable Range range, Setting usual) {
    TypedExpression term = graph.entries().get(name);
    return term == null
        ? usual
        : errors.attempt(() -> controls.setting(term, range, "`" + name + "`"), usual);
  }
}
