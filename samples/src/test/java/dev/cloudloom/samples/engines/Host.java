package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.cloudloom.render.Picture;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Something that runs one of the exports. */
public interface Host {
  /** Its name in reports, in folders and in {@code -Dengines}. */
  String name();

  /** What has to be installed before it can run, if anything. */
  default Optional<String> missing() {
    return Optional.empty();
  }

  /** Where the host is missing, fails the test if {@code CI} is true, and otherwise skips it. */
  default void require() {
    require(name(), missing());
  }

  /** The same for anything else that a test needs. */
  static void require(String user, Optional<String> lack) {
    Optional<String> missing = lack.map(what -> what + "; scripts/test installs it");
    if (missing.isPresent()) {
      System.err.println(user + ": " + missing.get());
      if (Boolean.parseBoolean(System.getenv("CI"))) {
        fail(missing.get());
      }
      abort(missing.get());
    }
  }

  /**
   * Draws all the shots in one run of the engine.
   *
   * @param folder empty, and its own
   * @return a picture for each shot, in order
   */
  List<Picture> draw(List<Shot> shots, Path folder) throws Exception;
}
