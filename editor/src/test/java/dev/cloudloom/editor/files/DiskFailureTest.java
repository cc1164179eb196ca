package dev.cloudloom.editor.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.editor.document.FakeUiThread;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Editors in processes of their own, which are killed or cannot write. */
class DiskFailureTest {
  private static final String SKY =
      "cloudloom 1\n\ngraph sky : canvas {\n  output color = 0.5\n}\n";
  private static final String MINE = SKY.replace("0.5", "0.25");

  /** Larger than the disk that {@link Cramped} is given. */
  private static final String LONG = MINE + "// " + "cloud".repeat(50_000) + "\n";

  @TempDir Path folder;

  private static OpenFile.Services home(Path folder, FakeUiThread owner) {
    return new OpenFile.Services(
        Graphs.compiler(), new CrashRecovery(folder.resolve("state")), owner);
  }

  private Process start(List<String> before, Class<?> main) throws IOException {
    List<String> command = new ArrayList<>(before);
    command.addAll(
        List.of(
            ProcessHandle.current().info().command().orElseThrow(),
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            folder.toString()));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  /** Leaves one file with unsaved work, and saves another over and over until it is killed. */
  static final class Doomed {
    private Doomed() {}

    static void main(String[] arguments) {
      Path folder = Path.of(arguments[0]);
      OpenFile.open(folder.resolve("sky.cloud"), home(folder, new FakeUiThread()))
          .document()
          .setText("Type", MINE);
      OpenFile busy =
          OpenFile.open(
              folder.resolve("busy.cloud"), home(folder.resolve("other"), new FakeUiThread()));
      for (int i = 0; i < 100_000; i++) {
        busy.document().setText("Type", i % 2 == 0 ? LONG : SKY);
        busy.save();
      }
    }
  }

  @Test
  void aKilledEditorLeavesWholeFilesAndItsUnsavedWork() throws IOException, InterruptedException {
    Path sky = Files.writeString(folder.resolve("sky.cloud"), SKY);
    Path busy = Files.writeString(folder.resolve("busy.cloud"), SKY);
    var owner = new FakeUiThread();
    OpenFile.Services home = home(folder, owner);
    Process editor = start(List.of(), Doomed.class);
    try {
      owner.await(
          () ->
              Stream.ofNullable(folder.resolve("state").toFile().list())
                  .flatMap(Stream::of)
                  .anyMatch(name -> name.endsWith(".unsaved")));
      assertThat(home.recovery().orphans()).as("offered while its editor runs").isEmpty();
      // What a reader finds at any moment is what a kill at that moment would leave.
      long size = SKY.length();
      for (int saves = 0; saves < 10; ) {
        long now = Files.size(busy);
        assertThat(editor.isAlive()).isTrue();
        assertThat(now).isIn((long) SKY.length(), (long) LONG.length());
        saves += now == size ? 0 : 1;
        size = now;
      }
    } finally {
      editor.destroyForcibly().waitFor();
    }
    assertThat(Files.readString(busy)).isIn(SKY, LONG);

    Files.writeString(sky, SKY + "// Pulled.\n");
    CrashRecovery.Orphan orphan = home.recovery().orphans().getFirst();
    try (OpenFile file = OpenFile.recover(orphan, home)) {

      assertThat(file.document().text()).isEqualTo(MINE);
      assertThat(file.isConflicted()).as("the file changed meanwhile").isTrue();
    }
    assertThat(folder.resolve("state")).isEmptyDirectory();
  }

  /** Tries to save two files, and prints what the user would be told. */
  static final class Cramped {
    private Cramped() {}

    static void main(String[] arguments) throws InterruptedException {
      Path folder = Path.of(arguments[0]);
      var owner = new FakeUiThread();
      for (String name : List.of("full", "locked")) {
        try (OpenFile file =
            OpenFile.open(folder.resolve(name + "/sky.cloud"), home(folder, owner))) {
          file.document().setText("Type", name.equals("full") ? LONG : MINE);
          try {
            file.save();
          } catch (InputException e) {
            System.out.println(e.getMessage() + (file.isDirty() ? " (still unsaved)" : ""));
          }
          if (name.equals("full")) {
            owner.await(() -> !file.document().notice().isEmpty());
            System.out.println(file.document().notice());
          }
        }
      }
      new Preferences(folder.resolve("locked")).setDark(false);
    }
  }

  @Test
  void aFullDiskAndAReadOnlyFolderLeaveTheFileAsItWas() throws IOException, InterruptedException {
    Path full =
        Files.writeString(Files.createDirectory(folder.resolve("full")).resolve("sky.cloud"), SKY);
    Path locked =
        Files.writeString(
            Files.createDirectory(folder.resolve("locked")).resolve("sky.cloud"), SKY);
    Files.setPosixFilePermissions(
        folder.resolve("locked"), PosixFilePermissions.fromString("r-xr-xr-x"));
    // A limit on the size of files stops a write halfway, as a full disk does.
    List<String> limits =
        new ArrayList<>(List.of("sh", "-c", "ulimit -f 128 && exec \"$@\"", "sh"));
    if (Files.isWritable(folder.resolve("locked"))) {
      // Root must first give up its right to write anywhere.
      limits.addAll(List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"));
    }
    Process editor = start(limits, Cramped.class);
    List<String> told = editor.inputReader().lines().toList();
    assertThat(editor.waitFor()).as("%s", told).isZero();
    assertThat(told)
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith(full + ": cannot be written")
                    .endsWith("(still unsaved)"),
            line -> assertThat(line).startsWith("No spare copy of your unsaved work"),
            line ->
                assertThat(line)
                    .startsWith(locked + ": cannot be written")
                    .endsWith("(still unsaved)"));
    for (Path file : List.of(full, locked)) {
      assertThat(Files.readString(file)).isEqualTo(SKY);
      assertThat(file.resolveSibling("").toFile().list()).containsExactly("sky.cloud");
    }
  }
}
