package dev.cloudloom.glsl.plain;

import dev.cloudloom.assets.Ktx;
import dev.cloudloom.assets.Png;
import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.pipeline.Parallel;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.glsl.ExportText;
import dev.cloudloom.shader.LivePrograms;
import dev.cloudloom.shader.ShaderPipeline;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;

/** Plain GLSL 3.30 stages, for any host. */
public final class GlslTarget {
  private GlslTarget() {}

  /**
   * The two stages, those of a sky's layers, those of any caches with their plan, then an image for
   * each bake or long array, which the host has no other way to get.
   */
  public static SequencedMap<String, byte[]> files(Program graph) {
    Program optimised = ShaderPipeline.optimise(graph);
    Optional<LivePrograms> cached = LivePrograms.of(graph, optimised, LivePlan.Cameras.SEPARATE);
    Program program = cached.map(LivePrograms::exact).orElse(optimised);
    Optional<Supplier<LiveGlsl>> caches =
        cached.map(live -> Parallel.start(() -> LiveGlsl.of(live.plan())));
    GlslShader shader = GlslShader.ofOptimised(program);
    SequencedMap<String, String> texts = stages(program.name(), shader);
    texts.putAll(layers(program.name(), shader));
    caches.ifPresent(live -> texts.putAll(PlanFiles.of(program.name(), live.get())));
    SequencedMap<String, byte[]> files = ExportText.encode(texts);
    shader
        .parameters()
        .forEach(
            (parameter, uniform) -> {
              if (parameter.role() == Parameter.Role.COMPUTED) {
                Texture image = program.defaults().texture(parameter);
                String stem = program.name() + "." + uniform;
                if (image.format() == ImageFormat.BYTE) {
                  files.put(stem + ".png", Png.encode(image));
                } else {
                  files.put(stem + ".ktx", Ktx.encode(image, ExportText.isVolume(parameter)));
                }
              }
            });
    return files;
  }

  public static SequencedMap<String, String> stages(String stem, GlslShader shader) {
    SequencedMap<String, String> files = new LinkedHashMap<>();
    files.put(stem + ".frag.glsl", shader.fragment());
    files.put(stem + ".vert.glsl", shader.vertex());
    return files;
  }

  /** The files of a sky's foreground and shadow. */
  static SequencedMap<String, String> layers(String stem, GlslShader sky) {
    SequencedMap<String, String> files = new LinkedHashMap<>();
    sky.foreground().ifPresent(layer -> files.putAll(stages(stem + ".foreground", layer)));
    sky.shadowPass().ifPresent(layer -> files.putAll(stages(stem + ".shadow", layer)));
    sky.shadowFunction().ifPresent(text -> files.put(stem + ".shadow_function.glsl", text));
    return files;
  }
}
