package dev.cloudloom.samples.engines;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.gl.GlContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** What hosts share: finding and running programs, and laying out exports. */
final class Tools {
  static final int THREADS = Runtime.getRuntime().availableProcessors();

  /** Only there to end a hang. */
  static final int PATIENCE_MINUTES = 10;

  private Tools() {}

  /** The first of these programs that is on the PATH. */
  static Optional<Path> onPath(String... names) {
    List<String> folders = List.of(System.getenv("PATH").split(File.pathSeparator, -1));
    return Arrays.stream(names)
        .flatMap(name -> folders.stream().map(folder -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** That a program is not on the PATH, if it is not. */
  static Optional<String> missing(String program) {
    return onPath(program).isEmpty()
        ? Optional.of(program + " is not on the PATH")
        : Optional.empty();
  }

  /** Why there is no OpenGL, if there is none. */
  static Optional<String> missingOpenGl() {
    try (GlContext _ = GlContext.open(THREADS)) {
      return Optional.empty();
    } catch (InputException none) {
      return Optional.of(none.diagnostics().getFirst().message());
    }
  }

  /** Starts a program in a folder, with all that it prints going to the folder's log.txt. */
  static Process start(Path folder, List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log.txt").toFile())
        .start();
  }

  static void stop(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  /** Runs a program that must succeed, and returns what it printed. */
  static String run(Path folder, List<String> command) throws IOException, InterruptedException {
    Process process = start(folder, command);
    boolean ended = process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES);
    stop(process);
    String log = Files.readString(folder.resolve("log.txt"));
    if (!ended || process.exitValue() != 0) {
      throw new AssertionError(command + (ended ? " failed:\n" : " hung:\n") + log);
    }
    return log;
  }

  /**
   * Exports each of the shots' programs once, into a folder named after its first shot.
   *
   * @return each program's folder
   */
  static Map<Program, Path> export(
      List<Shot> shots, Path parent, Function<Program, Map<String, byte[]>> target)
      throws IOException {
    Map<Program, Path> folders = new LinkedHashMap<>();
    for (Shot shot : shots) {
      if (!folders.containsKey(shot.program())) {
        Path folder = Files.createDirectory(parent.resolve(shot.name()));
        Map<String, byte[]> files = target.apply(shot.program());
        if (shot.staging() instanceof Staging.AssignedImage image) {
          files = image.assign(files, target.apply(image.donor()));
        }
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
          Path path = folder.resolve(file.getKey());
          Files.createDirectories(path.getParent());
          Files.write(path, file.getValue());
        }
        folders.put(shot.program(), folder);
      }
    }
    return folders;
  }

  /** Neighbouring shots of one program share a renderer, as a game's frames would. */
  static List<Picture> draw(List<Shot> shots, Function<Program, Renderer> open) {
    List<Picture> pictures = new ArrayList<>();
    while (pictures.size() < shots.size()) {
      Program program = shots.get(pictures.size()).program();
      try (Renderer renderer = open.apply(program)) {
        shots.stream()
            .skip(pictures.size())
            .takeWhile(shot -> shot.program().equals(program))
            .forEach(shot -> pictures.add(renderer.draw(shot.frame())));
      }
    }
    return pictures;
  }

  /** The files in and under some folders whose names end in a suffix. */
  static List<Path> files(Iterable<Path> folders, String suffix) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path folder : folders) {
      try (var paths = Files.walk(folder)) {
        paths.filter(path -> path.toString().endsWith(suffix)).sorted().forEach(found::add);
      }
    }
    return found;
  }
}
