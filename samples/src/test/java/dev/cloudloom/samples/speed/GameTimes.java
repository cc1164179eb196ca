package dev.cloudloom.samples.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an export of a whole sky costs a game's own thread, with nothing drawn. Each host's program
 * prints a row of figures: the milliseconds to make the sky, then the microseconds of each step.
 */
final class GameTimes {
  private static final Path OUT = Path.of("target/bench/games");

  /** A frame moves the clock and reads the lights, which Godot's script does by itself. */
  private static final String JAVA =
      """
      void main() {
        var _ = dev.cloudloom.render.gl.GlContext.open(1);
        long start = System.nanoTime();
        Sky sky = new Sky();
        IO.print((System.nanoTime() - start) / 1e6);
        java.util.function.IntConsumer frame = i -> {
          sky.advance(i / 60.0).toSun();
          sky.sunlight();
          sky.ambientLight();
        };
        time(frame);
        time(i -> sky.setHaze(1 + i % 7));
        BLEND
        time(i -> sky.density(i, 1500, -9000));
        IO.println();
        System.exit(0);
      }

      void time(java.util.function.IntConsumer step) {
        IntStream.range(0, 20_000).forEach(step);
        long start = System.nanoTime();
        IntStream.range(20_000, 22_000).forEach(step);
        IO.print(" " + (System.nanoTime() - start) / 2e6);
      }
      """;

  private static final String LWJGL_BLEND =
      """
      Sky.Look from = sky.look(), to = sky.presetStorm().look();
      time(frame.andThen(i -> sky.blend(from, to, i / 22e3)));
      """;

  private static final String THREE =
      """
      import 'three';
      const start = performance.now();
      const sky = (await import('./NAME.js')).createMaterial().advance(0);
      const figures = [performance.now() - start];
      function time(step) {
        for (let i = 0; i < 2000; i++) step(i);
        const start = performance.now();
        for (let i = 0; i < 1000; i++) step(i);
        figures.push(performance.now() - start);
      }
      const frame = () => [sky.advance(1 / 60).to_sun(), sky.sunlight(), sky.ambient_light()];
      time(frame);
      time((i) => sky.set({ haze: 1 + (i % 7) }));
      sky.blendTo('storm', 600);
      time(frame);
      time((i) => sky.density([i, 1500, -9000]));
      console.log(figures.join(' '));
      """;

  private static final String GODOT =
      """
      extends SceneTree

      var figures := []

      func _initialize() -> void:
        await process_frame
        root.add_child(Camera3D.new())
        var start := Time.get_ticks_usec()
        var sky: Node = load("res://NAME.tscn").instantiate()
        root.add_child(sky)
        figures.append((Time.get_ticks_usec() - start) / 1e3)
        await frames()
        time(func(i): sky.set_parameter("haze", 1.0 + i % 7))
        sky.blend_to("storm", 600.0)
        await frames()
        time(func(i): sky.density(Vector3(i, 1500, -9000), true))
        print(" ".join(figures))
        quit()

      func frames() -> void:
        for i in 30: await process_frame
        var start := Time.get_ticks_usec()
        for i in 200: await process_frame
        figures.append((Time.get_ticks_usec() - start) / 200.0)

      func time(step: Callable) -> void:
        var start := Time.get_ticks_usec()
        for i in 200: step.call(i)
        figures.append((Time.get_ticks_usec() - start) / 200.0)
      """;

  private GameTimes() {}

  static void print() throws IOException, InterruptedException {
    Suite.header(
        "Sky", "Host", "Making it, ms", "A frame, µs", "A setter", "A frame in a blend", "A query");
    for (Path graph :
        List.of(Path.of("samples/weather_sky.cloud"), GraphInputs.directedSky(Suite.LARGE))) {
      String name = String.valueOf(graph.getFileName()).replace(".cloud", "");
      row(name, "Godot", godot(export(graph, "godot"), name));
      row(name, "three.js", three(export(graph, "three"), name));
      row(name, "LWJGL", java(export(graph, "lwjgl --class Sky"), LWJGL_BLEND));
      row(name, "kernel", java(export(graph, "java --class Sky"), "IO.print(\" NaN\");"));
    }
  }

  private static Path export(Path graph, String target) throws IOException, InterruptedException {
    Path folder = OUT.resolve(graph.getFileName() + "-" + target.split(" ", 2)[0]);
    CommandTimes.cloudloom("export %s --target %s -o %s".formatted(graph, target, folder));
    return folder;
  }

  private static void row(String sky, String host, String output) {
    String figures =
        output.lines().filter(line -> line.matches("[-\\d.ENa ]+")).findFirst().orElseThrow();
    Suite.row(
        Stream.concat(
                Stream.of("`" + sky + "`", host),
                Stream.of(figures.split(" "))
                    .map(it -> it.equals("NaN") ? "" : Suite.figure(Double.parseDouble(it))))
            .toArray(String[]::new));
  }

  private static String godot(Path folder, String name) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("project.godot"), "config_version=5\n");
    Files.writeString(folder.resolve("game.gd"), GODOT.replace("NAME", name));
    Path godot = Path.of("scripts/godot").toAbsolutePath();
    return Suite.run(folder, godot, "--headless", "--fixed-fps", "60", "--script", "game.gd");
  }

  private static String three(Path folder, String name) throws IOException, InterruptedException {
    Path modules = folder.resolve("node_modules");
    Files.deleteIfExists(modules);
    Files.createSymbolicLink(
        modules, Path.of("samples/src/test/three/node_modules").toAbsolutePath());
    Files.writeString(folder.resolve("package.json"), "{\"type\": \"module\"}");
    Files.writeString(folder.resolve("game.js"), THREE.replace("NAME", name));
    return Suite.run(folder, "node", "game.js");
  }

  private static String java(Path folder, String blend) throws IOException, InterruptedException {
    Files.writeString(folder.resolve("Game.java"), JAVA.replace("BLEND", blend));
    Path jar = Path.of("target/launcher/lib/cloudloom.jar").toAbsolutePath();
    String module = "--add-modules=jdk.incubator.vector";
    Suite.run(folder, Suite.jdkTool("javac"), module, "-cp", jar, "Game.java", "Sky.java");
    return Suite.run(
        folder,
        Suite.jdkTool("java"),
        module,
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        ".:" + jar,
        "Game");
  }
}
