package dev.cloudloom.glsl.lwjgl;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.pipeline.Parallel;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.glsl.ExportText;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.glsl.plain.GlslTarget;
import dev.cloudloom.glsl.plain.LiveGlsl;
import dev.cloudloom.glsl.print.GlslDialect;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.javagen.NestedSources;
import dev.cloudloom.javagen.ParameterFields;
import dev.cloudloom.kernel.JavaTarget;
import dev.cloudloom.kernel.print.QueryMembers;
import dev.cloudloom.shader.LivePrograms;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Java class that draws a graph's GLSL 3.30 stages with LWJGL 3. Only its parameters and its
 * public methods are generated. The OpenGL code is a copy of {@code dev.cloudloom.lwjgl}, nested in
 * it.
 */
public final class LwjglTarget {
  /** A string constant holds 65,535 bytes, and a block ends only with its last line. */
  private static final int LONGEST_CONSTANT = 20_000;

  /** The generated class's own members. */
  private static final Set<String> TAKEN =
      GlslDialect.words(
          "drawer setApplyRenderState setSceneDepth VERTEX_SHADER FRAGMENT_SHADER moved ticks parts"
              + " draw drawRectangle advance seek move look blend mix close withLinearOutput");

  private static final Set<String> TAKEN_BY_CACHES =
      GlslDialect.words("player setQuality CACHES DISPLAY_VERTEX DISPLAY_FRAGMENT");

  private final Program program;
  private final Clock clock;
  private final GlslShader shader;
  private final @Nullable LiveGlsl live;
  private final ClassName name;
  private final ParameterFields fields;
  private final QueryMembers queries;

  private LwjglTarget(
      Program program, Clock clock, GlslShader shader, @Nullable LiveGlsl live, JavaName wanted) {
    this.program = program;
    this.clock = clock;
    this.shader = shader;
    this.live = live;
    name = wanted.or(Names.pascal(program.name()) + "Shader");
    List<Parameter> parameters = new ArrayList<>(program.parameters());
    parameters.addAll(Scene.parameters(program.kind()));
    Set<String> taken = new HashSet<>(TAKEN);
    taken.addAll(live == null ? Set.of() : TAKEN_BY_CACHES);
    taken.addAll(program.layers().isEmpty() ? Set.of() : LwjglLayers.TAKEN);
    taken.addAll(
        LwjglDrawing.takesFog(program)
            ? Set.of("setSceneFog", "setExponentialSceneFog")
            : Set.of());
    queries =
        new QueryMembers(JavaTarget.planQueries(program, clock.choices(), false), name, taken);
    fields = new ParameterFields(program, parameters, name, queries.names());
    queries.trackCameras(fields);
  }

  /** The class, a copy of the stages that it holds, to read or to edit, and last the demo. */
  public static SequencedMap<String, byte[]> files(Program program) {
    return files(program, JavaName.DEFAULT);
  }

  /** The same under a name of the user's. */
  public static SequencedMap<String, byte[]> files(Program graph, JavaName name) {
    Program optimised = ShaderPipeline.optimise(graph);
    Optional<LivePrograms> cached = LivePrograms.of(graph, optimised, LivePlan.Cameras.SEPARATE);
    Optional<LivePlan.Clocked> clocked = cached.map(LivePrograms::clocked);
    Program program = cached.map(LivePrograms::exact).orElse(optimised);
    Clock clock =
        clocked.map(LivePlan.Clocked::clock).orElseGet(() -> ShaderPipeline.addClock(program));
    Optional<Supplier<LiveGlsl>> caches =
        clocked.map(both -> Parallel.start(() -> LiveGlsl.of(both.plan())));
    GlslShader shader = GlslShader.ofOptimised(clock.program());
    // A sky's layers are drawn through a player, even if it has no cache to play.
    LiveGlsl live =
        caches
            .map(Supplier::get)
            .orElse(program.layers().isEmpty() ? null : new LiveGlsl(shader, List.of()));
    name.requireUnused(
        other -> {
          LwjglTarget trial = new LwjglTarget(program, clock, shader, live, other);
          return trial.source() + trial.demo();
        });
    LwjglTarget target = new LwjglTarget(program, clock, shader, live, name);
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(target.name.simpleName() + ".java", target.source());
    files.putAll(GlslTarget.stages(program.name(), target.shader));
    files.put(target.name.simpleName() + "Demo.java", target.demo());
    return ExportText.encode(files);
  }

  private String demo() {
    return LwjglDemo.source(program, name, fields);
  }

  private String source() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addJavadoc(JavaText.javadoc(program.doc()))
            .addJavadoc(
                """
                $LUse it on a thread that has a current OpenGL 3.3 context. Each method leaves the
                context's state as it found it.
                """,
                program.doc().isBlank() ? "" : "\n<p>")
            .addModifiers(PUBLIC, FINAL)
            .addSuperinterface(AutoCloseable.class)
            .addField(text("VERTEX_SHADER", shader.vertex()))
            .addField(text("FRAGMENT_SHADER", shader.fragment()));
    fields.addTo(type);
    if (live == null) {
      LwjglLifecycle.addTo(type, name, program);
    } else {
      LwjglCaches.addTo(type, name, program, live);
      if (!program.layers().isEmpty()) {
        LwjglLayers.addTo(type, name, shader, live.display());
      }
    }
    new LwjglDrawing(program, fields, name, live != null).addTo(type);
    LwjglLooks.addTo(type, name, program, clock, fields);
    queries.addTo(type, fields);
    LwjglClock.addTo(type, name, clock, shader, fields, queries, live != null);
    type.addMethod(LwjglUniforms.upload(shader.settableUniforms(live != null), clock, fields));
    String file =
        JavaFile.builder(name.packageName(), type.build())
            .addFileComment("Generated by Cloudloom from the graph $L", Names.legal(program.name()))
            .skipJavaLangImports(true)
            .build()
            .toString();
    List<String> sources = new ArrayList<>(LwjglRuntime.sources(program, live != null));
    sources.addAll(queries.sources());
    return NestedSources.nest(file, sources);
  }

  private static FieldSpec text(String name, String glsl) {
    return FieldSpec.builder(String.class, name, PUBLIC, STATIC, FINAL)
        .addJavadoc("A stage, in GLSL 3.30.\n")
        .initializer(textBlock(glsl))
        .build();
  }

  static CodeBlock textBlock(String glsl) {
    List<String> blocks = new ArrayList<>();
    StringBuilder block = new StringBuilder();
    for (int i = 0; i < glsl.length(); i++) {
      char c = glsl.charAt(i);
      block.append(c == '\\' || c == '"' ? "\\" + c : c);
      if (c == '\n' && block.length() > LONGEST_CONSTANT) {
        blocks.add("\"\"\"\n" + block + "\"\"\"");
        block.setLength(0);
      }
    }
    blocks.add("\"\"\"\n" + block + "\"\"\"");
    return CodeBlock.of(
        blocks.size() == 1 ? "$>$>$L$<$<" : "String.join(\"\", $>$>$L$<$<)",
        String.join(", ", blocks));
  }
}
