package dev.cloudloom.importer.translate;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.grammar.Span;
import dev.cloudloom.importer.flow.GlslType;
import dev.cloudloom.importer.flow.ImportedDefinition;
import dev.cloudloom.importer.flow.ImportedGraph;
import dev.cloudloom.importer.flow.ImportedParameter;
import dev.cloudloom.importer.flow.Liveness;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.TermOperation;
import dev.cloudloom.importer.syntax.GlslStatement;
import dev.cloudloom.importer.syntax.ParsedShader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Translates a whole shader: its globals, then its stages in the order that its host runs them. */
public final class Translator {
  private static final String SCISSOR = "ALPHA_SCISSOR_THRESHOLD";

  private final ParsedShader shader;
  private final ParsedShader prelude;
  private final TranslationContext translation;
  private final UniformTranslator uniforms;
  private final GlobalDeclarations globals;

  private Translator(ParsedShader written) {
    SourceDialect host = SourceDialect.of(written);
    prelude = host.prelude(CloudloomExport.preludes(written, host));
    shader = host.isGodot() ? CloudloomExport.withoutHelpers(written, prelude) : written;
    translation = new TranslationContext(shader, host, prelude);
    uniforms = new UniformTranslator(translation);
    globals = new GlobalDeclarations(translation, uniforms);
  }

  /**
   * The graph that draws what a shader does.
   *
   * @throws InputException at the first thing that is wrong, or that no graph can do
   */
  public static ImportedGraph translate(ParsedShader shader, String name) {
    return new Translator(shader).graph(name);
  }

  private ImportedGraph graph(String name) {
    var modes = new RenderModes(translation);
    modes.check();
    for (GlslStatement.Function light : shader.functions("light")) {
      if (translation.host.isGodot()
          && light.body().statements().stream()
              .anyMatch(it -> !(it instanceof GlslStatement.Comment))) {
        throw translation.error(
            light.span(),
            "`light()` is custom lighting, and a graph is drawn unlit; remove it to import the rest");
      }
    }
    new Prelude(translation, uniforms).declare(prelude);
    translation.body = new DefinitionState(translation.terms, translation.globals, false);
    globals.declare();

    Term color = translation.host.isGodot() ? godot() : web();
    List<ImportedDefinition.Output> outputs =
        new ArrayList<>(List.of(new ImportedDefinition.Output("color", color)));
    Term discarded = predefined(TranslationContext.DISCARD).value.term();
    if (!discarded.is(0)) {
      outputs.add(new ImportedDefinition.Output("discard", discarded));
    }
    var body =
        new ImportedDefinition(
            name,
            List.of(),
            List.of(),
            outputs,
            translation.body.comments,
            new Span(shader.source(), 0, 0));
    Set<ImportedParameter> parameters = new LinkedHashSet<>();
    Set<String> builtins = new HashSet<>();
    for (Term term : Liveness.of(body.results()).terms()) {
      if (term.operation() instanceof TermOperation.Uniform(ImportedParameter parameter)
          && translation.isPredefined(parameter.span())) {
        parameters.add(parameter);
      } else if (term.operation() instanceof TermOperation.Builtin(String builtin)) {
        builtins.add(builtin);
      }
    }
    parameters.addAll(uniforms.declared());
    Map<String, String> state =
        modes.state(
            !translation.writes.isWritten("ALPHA") || translation.writes.isWritten(SCISSOR));
    boolean plane =
        kind().equals("surface")
            && !builtins.contains("scene_distance")
            && !"front".equals(state.get("cull"))
            && (builtins.contains("uv") || !builtins.contains("camera"));
    leftOut();
    List<String> preface = new ArrayList<>(globals.preface());
    if (!preface.isEmpty() && !translation.remarks().isEmpty()) {
      preface.add("");
    }
    preface.addAll(translation.remarks());
    return new ImportedGraph(
        kind(),
        preface,
        List.copyOf(parameters),
        state,
        plane
            ? new TreeMap<>(
                Map.of(
                    "mesh",
                    "plane",
                    "mesh_size",
                    "10",
                    "camera",
                    "vec3(0, 7, 6)",
                    "look_at",
                    "vec3(0)"))
            : Map.of(),
        body,
        translation.notes());
  }

  private String kind() {
    return switch (translation.host) {
      case CANVAS_ITEM -> "canvas";
      case SPATIAL -> "surface";
      case SKY -> "sky";
      case WEB ->
          globals.isInWorld() || predefined("cameraPosition").wasRead ? "surface" : "canvas";
    };
  }

  private Term godot() {
    if (translation.host != SourceDialect.SKY) {
      if (new RenderModes(translation).has("world_vertex_coords")) {
        predefined("VERTEX").value =
            predefined(translation.host == SourceDialect.SPATIAL ? "graph_position" : "graph_world")
                .value;
      }
      stage(shader, "vertex");
      for (GlslStatement.Declaration varying : globals.varyings()) {
        interpolate(
            requireNonNull(translation.globals.variable(varying.name())),
            varying.is("flat"),
            varying.span());
      }
      for (GlslStatement.Function vertex : shader.functions("vertex")) {
        interpolate(predefined("UV"), false, vertex.span());
        interpolate(predefined("COLOR"), false, vertex.span());
      }
      stage(prelude, "graph_between");
      // The same word means the view's space from here on, and so fits other idioms.
      predefined("VERTEX").value = predefined("graph_seen").value;
    }
    stage(shader, translation.host == SourceDialect.SKY ? "sky" : "fragment");
    if (translation.host == SourceDialect.SPATIAL && translation.writes.isWritten(SCISSOR)) {
      stage(prelude, "graph_scissor");
    }
    return stage(prelude, "graph_color").term();
  }

  private void interpolate(Variable varying, boolean flat, Span span) {
    if (LinearityCheck.degree(varying.value) > (flat ? 0 : 1)) {
      throw translation.error(
          span,
          "`"
              + varying.name
              + "` depends on where the mesh has its vertices, since it is "
              + (flat ? "flat" : "not linear in them")
              + "; compute it in `fragment()`");
    }
  }

  private Term web() {
    List<GlslStatement.Function> images = shader.functions("mainImage");
    if (images.size() > 1) {
      throw translation.error(
          images.get(1).span(),
          "a second `mainImage` means several passes or buffers, and a graph is a single pass");
    } else if (shader.functions("main").isEmpty()) {
      if (images.isEmpty()) {
        throw translation.terms.error(
            "this has no `mainImage`, `main` or `shader_type`, so it is not a whole fragment shader");
      }
      translation.at(images.getFirst().span());
      return stage(prelude, "graph_image").term();
    }
    stage(shader, "main");
    Variable own = globals.output();
    GlslValue color = (own != null ? own : predefined("gl_FragColor")).value;
    if (!(color.type() instanceof GlslType.Numeric type) || type.matrix() || type.width() < 3) {
      throw translation.terms.error("the shader's output must be a `vec3` or a `vec4`");
    }
    // The shader's values go to the screen as they are, but a surface's are encoded on the way.
    return kind().equals("surface")
        ? TextureFunctions.recoded(translation, "srgb_to_linear", color)
        : color.term();
  }

  /** Runs a function without parameters, if there is one of that name. */
  private GlslValue stage(ParsedShader owner, String name) {
    return owner.functions(name).stream()
        .filter(function -> function.parameters().isEmpty())
        .findFirst()
        .map(function -> translation.functions.inline(function, List.of()))
        .orElse(GlslValue.NOTHING);
  }

  private void leftOut() {
    List<GlslStatement.Function> unused =
        shader
            .all(GlslStatement.Function.class)
            .filter(it -> !translation.functions.wasCalled(it))
            .toList();
    unused.forEach(function -> globals.preface().addAll(translation.functions.heading(function)));
    if (!unused.isEmpty()) {
      translation.note(
          unused.getFirst().span(),
          "left out, since nothing calls them: "
              + unused.stream()
                  .map(it -> "`" + it.name() + "`")
                  .distinct()
                  .collect(Collectors.joining(", ")));
    }
  }

  private Variable predefined(String name) {
    return requireNonNull(translation.predefined.variable(name), name);
  }
}
