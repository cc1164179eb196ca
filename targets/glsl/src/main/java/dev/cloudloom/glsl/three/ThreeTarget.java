package dev.cloudloom.glsl.three;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.ClockCode;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.pass.AddCloudDistance;
import dev.cloudloom.compiler.pipeline.Parallel;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.glsl.EngineLimits;
import dev.cloudloom.glsl.ExportText;
import dev.cloudloom.glsl.Template;
import dev.cloudloom.script.ScriptQueries;
import dev.cloudloom.shader.LivePrograms;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An ES module for three.js: the graph's data and stages, then the code that all modules of its
 * kind share, which is kept in resources. Its types and a demo page go beside it.
 */
public final class ThreeTarget {
  private final Program program;
  private final Clock clock;
  private final ThreeRenderer renderer;
  private final ThreeShader stages;
  private final ThreeRoles roles;
  private final ThreeQueries queries;

  private final @Nullable LivePlan live;
  private final Supplier<String> livePlan;

  private ThreeTarget(Program graph, ThreeRenderer renderer) {
    this.renderer = renderer;
    Program optimised = ShaderPipeline.optimise(graph);
    Optional<LivePrograms> programs = LivePrograms.of(graph, optimised, LivePlan.Cameras.SEPARATE);
    Program program = programs.map(LivePrograms::exact).orElse(optimised);
    this.program = program;
    Optional<LivePlan.Clocked> clocked = programs.map(LivePrograms::clocked);
    Optional<LivePlan> plan = clocked.map(LivePlan.Clocked::plan);
    live = plan.orElse(null);
    livePlan =
        Parallel.start(
            () -> plan.map(it -> ThreeLivePlan.declaration(it, program, renderer)).orElse(""));
    ScriptQueries lowered =
        ScriptQueries.of(
            program,
            clocked.map(LivePlan.Clocked::clock).orElseGet(() -> ShaderPipeline.addClock(program)));
    clock = lowered.clock();
    EngineLimits.checkWebUniforms(clock.program());
    Program exact = clock.program();
    Supplier<ThreeShader> picture = Parallel.start(() -> renderer.picture(exact));
    roles = new ThreeRoles(exact, plan.map(LivePlan::display), renderer);
    stages = picture.get();
    queries = new ThreeQueries(program, lowered, stages.parameters());
  }

  /** For {@code WebGLRenderer}: the module, its types, and last the demo. */
  public static SequencedMap<String, byte[]> files(Program graph) {
    return files(graph, new WebGlShaders());
  }

  /** The same for {@code WebGPURenderer}. */
  public static SequencedMap<String, byte[]> webGpuFiles(Program graph) {
    return files(graph, new NodeShaders());
  }

  private static SequencedMap<String, byte[]> files(Program graph, ThreeRenderer renderer) {
    ThreeTarget target = new ThreeTarget(graph, renderer);
    Program program = target.program;
    String origin = ExportText.comment(ExportText.origin(program));
    String module = target.module();
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(program.name() + ".js", origin + module);
    files.put(
        program.name() + ".d.ts",
        origin + ThreeTypes.of(program, target.queries, renderer.types(target.roles.hasShadow())));
    files.put(program.name() + ".html", target.page(module));
    return ExportText.encode(files);
  }

  private String module() {
    return ExportText.paragraphs(
        resources("*/imports"),
        new ThreeData(program, clock, stages.parameters()).declarations(),
        state(program.state()),
        features(),
        renderer.declareExact(stages),
        livePlan.get(),
        roles.declarations(),
        motion(),
        program.queries().isEmpty() ? "" : queries.declarations() + "\n" + resources("queries"),
        resources("graph", "blends", "values", "textures", "views"),
        resources("*/targets", "*/offscreen", "*/images"),
        resources(renderer.materialResources().toArray(String[]::new)),
        resources("material", "copies", "render_targets"),
        live == null ? "" : resources("live", "keyframes", "scheduler"),
        switch (program.kind()) {
          case CANVAS -> resources("canvas");
          case SKY -> resources("sun", "world", "sky");
          case SURFACE -> resources("sun", "world", "volume", "surface", "*/depth");
        },
        resources(roles.resources().toArray(String[]::new)));
  }

  private String features() {
    List<String> uniforms = new ArrayList<>(stages.hostUniforms());
    uniforms.addAll(roles.hostUniforms());
    SequencedMap<String, Boolean> features = new LinkedHashMap<>();
    features.put("world", program.kind() != Kind.CANVAS);
    // A light output or a query may read the sun where no stage does.
    features.put(
        "sun",
        uniforms.contains("u_sun_direction")
            || uniforms.contains("u_sun_color")
            || roles.hasAny()
            || !program.queries().isEmpty());
    features.put("queries", !program.queries().isEmpty());
    features.put("hdr", uniforms.contains("u_hdr_output"));
    features.put("sceneDepth", uniforms.contains("u_scene_depth"));
    features.put("cloudDepth", uniforms.contains("u_write_depth"));
    features.put("edges", uniforms.contains("u_edge_pass"));
    features.put("caches", live != null);
    features.put("roles", roles.hasAny());
    features.put("foreground", roles.hasForeground());
    features.put("shadow", roles.hasShadow());
    features.put("drivesSun", roles.drivesSun());
    return features.entrySet().stream()
        .map(feature -> "  " + feature.getKey() + ": " + feature.getValue() + ",\n")
        .collect(
            Collectors.joining(
                "",
                "/** What the graph uses. The material spends no time on the rest. */\nconst features = {\n",
                "};\n"));
  }

  private String motion() {
    ClockCode.Language language = ClockCode.Language.JAVASCRIPT;
    ClockCode.Reader reader =
        (parameter, component) ->
            "uniforms.%s.value%s"
                .formatted(
                    uniform(parameter),
                    parameter.type().isScalar() ? "" : "." + "xyzw".charAt(component));
    return Template.fill(
        "three/motion.js",
        Map.of(
            "uniforms",
            clock.uniforms().stream()
                .map(uniform -> ThreeData.quote(uniform(uniform)))
                .collect(Collectors.joining(", ")),
            "count",
            Integer.toString(clock.motions().size()),
            "move",
            body(ClockCode.move(language)),
            "advance",
            body(ClockCode.advance(clock, language, reader))));
  }

  private String uniform(Parameter parameter) {
    return requireNonNull(stages.parameters().get(parameter));
  }

  private static String body(List<String> lines) {
    return String.join("\n", lines).indent(4).stripTrailing();
  }

  private String page(String module) {
    String script =
        ExportText.paragraphs(
            module, "// --- The demo ---\n", resources("stage", "controls", "*/demo", "demo"));
    return Template.fill(
        "three/demo.html",
        Map.of(
            "origin", ExportText.origin(program),
            "name", html(program.name()),
            "doc", html(program.doc()),
            "module", renderer.module(),
            "build", renderer.build(),
            "script", script));
  }

  private static String html(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }

  private String state(RenderState state) {
    String blending =
        switch (state.blend()) {
          // Unless it is transparent, three.js then does not blend, and defines OPAQUE.
          case MIX, OPAQUE -> "THREE.NormalBlending";
          case ADD -> "THREE.AdditiveBlending";
          // SubtractiveBlending would multiply by one minus the colour.
          case SUBTRACT ->
              """
              THREE.CustomBlending,
                blendEquation: THREE.ReverseSubtractEquation,
                blendDst: THREE.OneFactor,
                blendEquationAlpha: THREE.AddEquation,
                blendSrcAlpha: THREE.ZeroFactor,
                blendDstAlpha: THREE.OneFactor\
              """;
          case MULTIPLY ->
              """
              THREE.CustomBlending,
                blendSrc: THREE.DstColorFactor,
                blendDst: THREE.ZeroFactor,
                blendSrcAlpha: THREE.ZeroFactor,
                blendDstAlpha: THREE.OneFactor\
              """;
        };
    String side =
        switch (program.kind() == Kind.SKY ? RenderState.Cull.NONE : state.cull()) {
          case NONE -> "DoubleSide";
          case BACK -> "FrontSide";
          case FRONT -> "BackSide";
        };
    return """
    const renderState = {
      transparent: %s,
      blending: %s,
      side: THREE.%s,
      depthTest: %s,
      depthWrite: %s,
      toneMapped: %s,
      clipping: %s,
      fog: %s,
    };
    """
        .formatted(
            state.blend() != RenderState.Blend.OPAQUE,
            blending,
            side,
            state.depthTest() || program.kind() == Kind.SKY,
            state.depthWrite(),
            program.kind().isLinear(),
            program.kind() != Kind.SKY,
            roles.hasForeground());
  }

  /** A star in a name stands for the renderer's own folder. */
  private String resources(String... names) {
    Map<String, String> gaps = Map.of("solidAlpha", String.valueOf(AddCloudDistance.SOLID));
    return Stream.of(names)
        .map(name -> Template.fill("three/" + name.replace("*", renderer.folder()) + ".js", gaps))
        .collect(Collectors.joining("\n"));
  }
}
