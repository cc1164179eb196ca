package dev.cloudloom.samples.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cloudloom.assets.Png;
import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.TestGraphs;
import dev.cloudloom.samples.engines.Shot.Region;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * A batch of shots, as a test for each host. {@code -Dengines} and {@code -Dshots} take regular
 * expressions that narrow a run. All that a run makes stays under target/engines.
 */
public final class Matrix {
  private final Path folder;
  private final List<Shot> shots;
  private final Map<String, Picture> references;

  public Matrix(String name, List<Shot> shots) {
    assertThat(shots).extracting(Shot::name).isNotEmpty().doesNotHaveDuplicates();
    this.folder = Path.of("target", "engines", name).toAbsolutePath();
    this.shots = shots.stream().filter(shot -> isChosen("shots", "", shot.name())).toList();
    this.references = new HashMap<>();
  }

  private Matrix(Matrix all, Predicate<Shot> chosen) {
    this.folder = all.folder;
    this.shots = all.shots.stream().filter(chosen).toList();
    this.references = all.references;
  }

  /** A test that a host which draws only some of the shots agrees with the reference. */
  public DynamicTest on(Host host, Predicate<Shot> drawn) {
    return dynamicTest(host.name(), () -> new Matrix(this, drawn).check(host));
  }

  /** A test that the shots show something, then one that each host agrees with the reference. */
  public Stream<DynamicTest> on(List<Host> hosts) {
    return Stream.concat(
        Stream.of(dynamicTest("reference", this::checkDetail)),
        hosts.stream().map(host -> dynamicTest(host.name(), () -> check(host))));
  }

  /** What a shot should look like. */
  public Picture reference(Shot shot) {
    return references.computeIfAbsent(
        shot.name(),
        _ ->
            TestGraphs.reference(
                shot.staging().expected(shot.program()), shot.staging().expected(shot.frame())));
  }

  /**
   * Has a host draw every shot, and fails unless all agree with the reference.
   *
   * @return the host's pictures, by the names of their shots
   */
  public Map<String, Picture> check(Host host) throws Exception {
    assumeTrue(isChosen("engines", "", host.name()) && !shots.isEmpty(), "not chosen");
    host.require();
    Path own = emptied(folder.resolve(host.name()));
    long start = System.nanoTime();
    List<Picture> drawn = host.draw(shots, own);
    double seconds = (System.nanoTime() - start) / 1e9;

    Map<String, Picture> pictures = new HashMap<>();
    List<String> faults = new ArrayList<>();
    double worst = 1;
    for (Shot shot : shots) {
      Picture expected = reference(shot);
      Picture actual = drawn.get(pictures.size());
      pictures.put(shot.name(), actual);
      worst = Math.min(worst, Agreement.share(expected, actual, whole(shot)));
      List<String> found = Agreement.faults(expected, actual, shot.regions());
      found.forEach(fault -> faults.add(shot.name() + ", " + fault));
      if (!found.isEmpty()) {
        save(own.resolve(shot.name() + ".expected.png"), expected);
        save(own.resolve(shot.name() + ".actual.png"), actual);
        save(own.resolve(shot.name() + ".diff.png"), Agreement.difference(expected, actual));
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s on %s: %d shots in %.1f s; the worst agrees on %.2f%%%n",
        folder.getFileName(),
        host.name(),
        shots.size(),
        seconds,
        100 * worst);
    if (!faults.isEmpty()) {
      fail("%s differs; pictures are in %s%n%s", host.name(), own, String.join("\n", faults));
    }
    return pictures;
  }

  private void checkDetail() throws IOException {
    Path own = emptied(folder.resolve("reference"));
    for (Shot shot : shots) {
      save(own.resolve(shot.name() + ".png"), reference(shot));
    }
    assertThat(shots)
        .filteredOn(shot -> Agreement.isFlat(reference(shot), whole(shot)))
        .extracting(Shot::name)
        .as("shots so flat that agreeing with them proves nothing")
        .isEmpty();
  }

  private static Region whole(Shot shot) {
    return new Region(shot.name(), 0, 0, shot.width(), shot.height());
  }

  /** Whether a name matches the pattern in a system property, or else the usual one. */
  public static boolean isChosen(String property, String usual, String name) {
    return Pattern.compile(System.getProperty(property, usual)).matcher(name).find();
  }

  static Path emptied(Path folder) throws IOException {
    for (Path path : Tools.files(List.of(Files.createDirectories(folder)), "").reversed()) {
      Files.delete(path);
    }
    return Files.createDirectory(folder);
  }

  private static void save(Path file, Picture picture) throws IOException {
    Files.write(file, Png.encode(picture.width(), picture.height(), picture.argb()));
  }
}
