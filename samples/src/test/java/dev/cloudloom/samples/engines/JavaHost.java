package dev.cloudloom.samples.engines;

import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.JavaTarget;
import dev.cloudloom.render.Picture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** One flavour of the Java export, compiled against the JDK alone. */
record JavaHost(Flavour flavour) implements Host {
  @Override
  public String name() {
    return "java_" + flavour.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Optional<String> missing() {
    return Optional.empty();
  }

  @Override
  public List<Picture> draw(List<Shot> shots, Path folder) throws Exception {
    List<Picture> pictures = new ArrayList<>();
    try (var classes =
        new ExportedClasses(Tools.export(shots, folder, this::files), flavour.javacOptions())) {
      for (Shot shot : shots) {
        try (AutoCloseable kernel = classes.create(shot)) {
          Picture picture = new Picture(shot.width(), shot.height());
          ExportedClasses.call(
              kernel, "render", shot.width(), shot.height(), Shot.TIME, picture.argb());
          pictures.add(picture);
        }
      }
    }
    return pictures;
  }

  private Map<String, byte[]> files(Program program) {
    return JavaTarget.files(program, flavour, "");
  }
}
