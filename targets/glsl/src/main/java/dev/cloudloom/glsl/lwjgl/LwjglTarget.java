package dev.cloudloom.glsl.lwjgl;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.glsl.Exports;
import dev.cloudloom.glsl.PreviewScene;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.glsl.plain.GlslTarget;
import dev.cloudloom.glsl.print.Dialect;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.javagen.ParameterFields;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A Java class that compiles a graph's GLSL 3.30 stages with LWJGL 3, and draws them. */
public final class LwjglTarget {
  /** A string constant holds 65,535 bytes, and a block ends only with its last line. */
  private static final int LONGEST_CONSTANT = 20_000;

  /** The generated class's own members, and the locals of the methods that read parameters. */
  private static final Set<String> TAKEN =
      Dialect.words(
          """
          program vertexArray vertexBuffer locations undo textures uploaded applyRenderState
          sceneDepth viewport setApplyRenderState setSceneDepth VERTEX_SHADER FRAGMENT_SHADER MESH
          moved ticks parts linearOutput depthSampler
          """);

  private final Program program;
  private final Clock clock;
  private final GlslShader shader;
  private final ClassName name;
  private final ParameterFields fields;

  private LwjglTarget(Program program, Clock clock, GlslShader shader, JavaName wanted) {
    this.program = program;
    this.clock = clock;
    this.shader = shader;
    name = wanted.or(Names.pascal(program.name()) + "Shader");
    List<Parameter> parameters = new ArrayList<>(program.parameters());
    parameters.addAll(Scene.parameters(program.kind()));
    fields = new ParameterFields(program, parameters, name, JavaText.names(TAKEN));
  }

  /** The class, a copy of the stages that it holds, to read or to edit, and last the demo. */
  public static SequencedMap<String, byte[]> files(Program program) {
    return files(program, JavaName.DEFAULT);
  }

  /** The same under a name of the user's. */
  public static SequencedMap<String, byte[]> files(Program graph, JavaName name) {
    Program program = ShaderPipeline.optimise(graph);
    Clock clock = ShaderPipeline.addClock(program);
    GlslShader shader = GlslShader.ofOptimised(clock.program());
    name.requireUnused(
        other -> {
          LwjglTarget trial = new LwjglTarget(program, clock, shader, other);
          return trial.source() + trial.demo();
        });
    LwjglTarget target = new LwjglTarget(program, clock, shader, name);
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(target.name.simpleName() + ".java", target.source());
    files.putAll(GlslTarget.stages(program, target.shader));
    files.put(target.name.simpleName() + "Demo.java", target.demo());
    return Exports.encode(files);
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
            .addField(text("FRAGMENT_SHADER", shader.fragment()))
            .addField(mesh());
    fields.addTo(type);
    new LwjglDrawing(program, fields, name).addTo(type);
    LwjglLooks.addTo(type, name, program, clock, fields);
    LwjglClock.addTo(type, name, clock, shader, fields);
    type.addMethod(parameterUpload());
    new LwjglPlumbing(program, name)
        .addTo(type, !textures().isEmpty(), shader.declares("u_scene_depth"));
    LwjglRenderState.addTo(type, name, program);
    LwjglTextures.addTo(type, textures(), shader.declares("u_scene_depth"), fields);
    return JavaFile.builder(name.packageName(), type.build())
        .addFileComment("Generated by Cloudloom from the graph $L", Names.legal(program.name()))
        .addStaticImport(ClassName.get("org.lwjgl.opengl", "GL33C"), "*")
        .skipJavaLangImports(true)
        .build()
        .toString();
  }

  /** The uniform of each parameter that has one, the scene's included. */
  private Map<Parameter, String> uniforms() {
    Map<Parameter, String> uniforms = new LinkedHashMap<>(shader.parameters());
    clock.uniforms().forEach(uniforms::remove);
    for (Parameter scene :
        List.of(Scene.SPRITE, Scene.SPRITE_REGION, Scene.SPRITE_TINT, Scene.SUN_COLOR)) {
      if (shader.declares("u_" + scene.name())) {
        uniforms.put(scene, "u_" + scene.name());
      }
    }
    return uniforms;
  }

  private List<Parameter> textures() {
    return uniforms().keySet().stream().filter(Exports::isImage).toList();
  }

  private MethodSpec parameterUpload() {
    MethodSpec.Builder method = MethodSpec.methodBuilder("uploadParameters").addModifiers(PRIVATE);
    List<Parameter> textures = textures();
    uniforms()
        .forEach(
            (parameter, uniform) -> {
              if (Exports.isImage(parameter)) {
                method.addStatement(
                    "useTexture($S, $L, $L,$W$N, $L, $L$L)",
                    uniform,
                    textures.indexOf(parameter),
                    Exports.isVolume(parameter) ? "GL_TEXTURE_3D" : "GL_TEXTURE_2D",
                    fields.fields(parameter).getFirst(),
                    (parameter.sampling().linear() ? "GL_LINEAR" : "GL_NEAREST")
                        + (parameter.sampling().mipmaps() ? "_MIPMAP_LINEAR" : ""),
                    parameter.sampling().repeat() ? "GL_REPEAT" : "GL_CLAMP_TO_EDGE",
                    switch (LwjglTextures.format(parameter)) {
                      case BYTE -> "";
                      case HALF -> ", true";
                      case FLOAT -> ", false";
                    });
              } else {
                method.addStatement(upload(parameter, uniform));
              }
            });
    if (shader.declares("u_scene_depth")) {
      method
          .addStatement(
              "bindTexture($S, $L, GL_TEXTURE_2D, sceneDepth)", "u_scene_depth", textures.size())
          .addStatement("glBindSampler($L, depthSampler)", textures.size())
          .addStatement("glUniform1i(location($S), sceneDepth == 0 ? 0 : 1)", "u_has_scene_depth");
    }
    return method.build();
  }

  private CodeBlock upload(Parameter parameter, String uniform) {
    Scalar scalar = parameter.type().scalar();
    String suffix =
        switch (scalar) {
          case BOOL, INT -> "i";
          case UINT -> "ui";
          case FLOAT -> "f";
        };
    CodeBlock components =
        fields.fields(parameter).stream()
            .map(field -> CodeBlock.of(scalar == Scalar.BOOL ? "$N ? 1 : 0" : "$N", field))
            .collect(CodeBlock.joining(",$W"));
    return CodeBlock.of(
        "glUniform$L$L(location($S),$W$L)", parameter.type().length(), suffix, uniform, components);
  }

  private FieldSpec mesh() {
    float[] mesh = PreviewScene.mesh(program, program.kind() == Kind.SKY);
    String vertices =
        IntStream.range(0, mesh.length)
            .mapToObj(
                i ->
                    (i % 15 == 0 ? "\n" : " ")
                        + JavaText.literal(Scalar.FLOAT, Float.floatToIntBits(mesh[i] + 0f)))
            .collect(Collectors.joining(","));
    return FieldSpec.builder(float[].class, "MESH", PRIVATE, STATIC, FINAL)
        .addJavadoc("Triangles. A vertex is x, y, z, u, v.\n")
        .initializer("{$>$L$<\n}", vertices)
        .build();
  }

  private static FieldSpec text(String name, String glsl) {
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
    return FieldSpec.builder(String.class, name, PUBLIC, STATIC, FINAL)
        .addJavadoc("A stage, in GLSL 3.30.\n")
        .initializer(
            blocks.size() == 1 ? "$>$>$L$<$<" : "String.join(\"\", $>$>$L$<$<)",
            String.join(", ", blocks))
        .build();
  }
}
