package dev.cloudloom.samples.engines;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.Renderer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One of Cloudloom's own engines. */
record RendererHost(String name, Function<Program, Renderer> open) implements Host {
  @Override
  public Optional<String> missing() {
    return Optional.empty();
  }

  @Override
  public List<Picture> draw(List<Shot> shots, Path folder) {
    return draw(shots, open);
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
}
