package dev.cloudloom.glsl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.plain.GlslShader;
import dev.cloudloom.glsl.three.ThreeStages;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.nodes.StandardLibrary;
import dev.cloudloom.shader.ShaderPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Compiles graphs, and has Khronos's reference compiler judge their shaders. */
final class Fixtures {
  private static final Compiler COMPILER = new Compiler(new StandardLibrary(), new AssetFiles());

  /** The part of three.js's prefix that the stages rely on. */
  private static final String THREE =
      """
      #version 300 es
      precision highp float;
      precision highp int;
      precision highp sampler2D;
      precision highp sampler3D;
      uniform mat4 viewMatrix;
      uniform vec3 cameraPosition;
      """;

  private Fixtures() {}

  static Program compile(String text) {
    return COMPILER.compile(
        new Source("test.cloud", "cloudloom 1\n" + text), Path.of(""), Overrides.NONE);
  }

  static Program compile(Path file) {
    return COMPILER.compile(file, Overrides.NONE);
  }

  static String text(Map<String, byte[]> files, String name) {
    return new String(requireNonNull(files.get(name), name), UTF_8);
  }

  /** Links the stages as GLSL 3.30, and as GLSL ES 3.00 the way three.js would. */
  static void validate(Program program, Path folder) throws IOException, InterruptedException {
    GlslShader desktop = GlslShader.of(program);
    link(desktop.vertex(), desktop.fragment(), folder);
    GlStages web = ThreeStages.of(ShaderPipeline.optimise(program));
    link(
        THREE
            + "uniform mat4 modelMatrix;\nin vec3 position;\nin vec2 uv;\n"
            + withoutChunks(web.vertex()),
        THREE
            + "out vec4 pc_fragColor;\n"
            + withoutChunks(web.fragment()).replace("gl_FragColor", "pc_fragColor"),
        folder);
  }

  private static String withoutChunks(String stage) {
    return stage.replaceAll("#include <\\w+>", "").replace("NUM_CLIPPING_PLANES", "0");
  }

  private static void link(String vertex, String fragment, Path folder)
      throws IOException, InterruptedException {
    Files.writeString(folder.resolve("a.vert"), vertex);
    Files.writeString(folder.resolve("a.frag"), fragment);
    Process process;
    try {
      process =
          new ProcessBuilder("glslangValidator", "-l", "a.vert", "a.frag")
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      assumeTrue(Boolean.parseBoolean(System.getenv("CI")), "glslangValidator is not installed");
      throw e;
    }
    String log = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s%n%s%n%s", log, vertex, fragment).isZero();
  }
}
