package dev.cloudloom.samples.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Whole commands on generated inputs, small and large. Each figure is the better of two runs. */
final class FeatureTimes {
  private static final String OUT = "target/bench/features/";

  /** Writes an input at a scale. */
  private interface Input {
    Path write(int scale) throws IOException;
  }

  private FeatureTimes() {}

  static void print() throws IOException, InterruptedException {
    Suite.header("Command, s", "Small", "Large", "Growth");
    Input sky = GraphInputs::directedSky;
    Input scene = GraphInputs::keyedScene;
    row("`check` of a directed sky", sky, "check %s");
    for (String target : List.of("godot", "three", "java")) {
      row("`export` of it to `" + target + "`", sky, export(target));
    }
    row("`check` of a keyed scene", scene, "check %s");
    row("`export` of it to `godot`", scene, export("godot"));
    row("`explain` of it", scene, "explain %s --target three");
    row(
        "`render --live` of it, 60 frames",
        scene,
        "render %s --live --frames 60 --size 256x144 -o %s/live.gif");
    String imported = "import %s --force -o %s/imported.cloud";
    row("`import` of a long shader", ShaderInputs::shader, imported);
    row("`import` of five tabs", ShaderInputs::tabs, imported);
    row("`import` of a material with noises", ShaderInputs::noiseMaterial, imported);
    row("`import` of one with a picture and a cube map", ShaderInputs::imageMaterial, imported);
    row(
        "`fit` to a picture, 200 frames",
        GraphInputs::painting,
        "fit samples/templates/pixel.cloud %s --evaluations 200");
  }

  private static String export(String target) {
    return "export %s --target " + target + " -o %s/" + target;
  }

  /** The command has a gap for its input, and may have one for a folder to write in. */
  private static void row(String title, Input input, String command)
      throws IOException, InterruptedException {
    List<Double> seconds = new ArrayList<>();
    for (int scale : List.of(1, Suite.LARGE)) {
      Path file = input.write(scale);
      Path folder = Files.createDirectories(Path.of(OUT + file.getFileName() + scale));
      Suite.Job job = () -> CommandTimes.cloudloom(command.formatted(file, folder));
      seconds.add(Math.min(Suite.median(1, job), Suite.median(1, job)) / 1e3);
    }
    Suite.row(
        title,
        Suite.figure(seconds.getFirst()),
        Suite.figure(seconds.getLast()),
        Suite.figure(seconds.getLast() / seconds.getFirst()) + "×");
  }
}
