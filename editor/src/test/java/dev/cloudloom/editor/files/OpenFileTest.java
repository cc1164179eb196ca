package dev.cloudloom.editor.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.FakeUiThread;
import dev.cloudloom.editor.document.Gesture;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.export.OutputFiles;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.edit.PortEdits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenFileTest {
  private static final String SKY =
      "cloudloom 1\n\ngraph sky : canvas {\n  // Grey.\n  output color = 0.5\n}\n";
  private static final String MINE = SKY.replace("0.5", "0.25");
  private static final String THEIRS = SKY.replace("Grey", "Pulled");

  private final FakeUiThread owner = new FakeUiThread();
  @TempDir Path folder;

  private static OpenFile.Services home(Path folder, FakeUiThread owner) {
    return new OpenFile.Services(
        Graphs.compiler(), new CrashRecovery(folder.resolve("state")), owner);
  }

  private Path path() {
    return folder.resolve("sky.cloud");
  }

  private OpenFile open(String text) throws IOException {
    return OpenFile.open(Files.writeString(path(), text), home(folder, owner));
  }

  private static void edit(OpenFile file) {
    assertThat(
            file.document()
                .edit("Set", draft -> PortEdits.set(draft, new Pin("output", "color"), "0.25")))
        .isTrue();
  }

  /** Writes until it is noticed, since a watcher takes a moment to start. */
  private void changeUntil(Path file, String text, BooleanSupplier noticed)
      throws InterruptedException {
    var waits = new AtomicInteger();
    owner.await(
        () -> {
          if (waits.getAndIncrement() % 25 == 0) {
            OutputFiles.write(Map.of(file, text.getBytes(StandardCharsets.UTF_8)));
          }
          return noticed.getAsBoolean();
        });
  }

  @Test
  void savingChangesOnlyTheEditedLineAndKeepsMarkAndLineEnds() throws IOException {
    UnaryOperator<String> windows =
        text -> "\uFEFF" + text.replace("\n", "\r\n").replace(".\r\n", ".\n");
    try (OpenFile file = open(windows.apply(SKY))) {
      edit(file);
      assertThat(file.isDirty()).isTrue();
      assertThat(file.save()).isTrue();
      assertThat(Files.readString(path())).isEqualTo(windows.apply(MINE));
      assertThat(file.isDirty()).isFalse();
    }
  }

  @Test
  void savingReplacesTheFileInOneStep() throws IOException {
    try (OpenFile file = open(SKY);
        InputStream reader = Files.newInputStream(path())) {
      edit(file);
      file.save();
      // Had the file been written in place, whoever was reading it would see the new bytes.
      assertThat(reader).hasContent(SKY);
      assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
    }
  }

  @Test
  void onlyAFormattedFileIsKeptFormatted() throws IOException {
    for (String text : List.of(SKY, SKY.replace("sky :", "sky:"))) {
      try (OpenFile file = open(text)) {
        file.document().setText("Type", text.replace("= 0.5", "=0.25"));
        file.save();
        assertThat(path()).hasContent(text.equals(SKY) ? MINE : text.replace("= 0.5", "=0.25"));
      }
    }
  }

  @Test
  void savingInAnotherFolderKeepsImportsFound() throws IOException {
    Files.writeString(folder.resolve("mine.cloud"), "cloudloom 1\n");
    try (OpenFile file = open(SKY.replace("\n\n", "\nimport \"mine.cloud\"\n\n"))) {
      edit(file);
      file.saveAs(folder.resolve("game/sky.cloud"));
      assertThat(folder.resolve("game/sky.cloud")).content().contains("import \"../mine.cloud\"");
      assertThat(file.isDirty()).isFalse();
      file.document().undo();
      assertThat(file.document().text()).contains("import \"../mine.cloud\"", "0.5");
    }
  }

  @Test
  void aFailedSaveLosesNothing() throws IOException {
    try (OpenFile file = open(SKY)) {
      edit(file);
      assertThatThrownBy(() -> file.saveAs(path().resolve("under_a_file.cloud")))
          .isInstanceOf(InputException.class);
      assertThat(file.isDirty()).isTrue();
      assertThat(file.path()).hasValue(path());
    }
  }

  @Test
  void aChangeOutsideIsLoadedAndCanBeUndone() throws IOException, InterruptedException {
    try (OpenFile file = open(SKY)) {
      changeUntil(path(), THEIRS, () -> file.document().text().equals(THEIRS));
      assertThat(file.isDirty()).isFalse();
      file.document().undo();
      assertThat(file.document().text()).isEqualTo(SKY);
    }
  }

  @Test
  void whenBothSidesChangedNeitherIsOverwrittenUnasked() throws IOException {
    try (OpenFile file = open(SKY)) {
      edit(file);
      Files.writeString(path(), THEIRS);
      assertThat(file.save()).isFalse();
      assertThat(file.isConflicted()).isTrue();
      assertThat(Files.readString(path())).isEqualTo(THEIRS);
      assertThat(file.document().text()).isEqualTo(MINE);
      file.takeTheirs();
      assertThat(file.isDirty()).isFalse();
      file.document().undo();
      assertThat(file.save()).isTrue();
      assertThat(Files.readString(path())).isEqualTo(MINE);
    }
  }

  @Test
  void anImportOfAnImportInAnotherFolderIsFollowed() throws IOException, InterruptedException {
    Path nodes = Files.createDirectory(folder.resolve("nodes"));
    Files.writeString(
        nodes.resolve("mine.cloud"),
        "cloudloom 1 import \"base.cloud\" node grey() -> float { return base() }");
    try (OpenFile file =
        open(SKY.replace("\n\n", "\nimport \"nodes/mine.cloud\"\n").replace("0.5", "grey()"))) {
      Document document = file.document();
      owner.settle(document);
      assertThat(document.analysis().diagnostics()).isNotEmpty();
      changeUntil(
          nodes.resolve("base.cloud"),
          "cloudloom 1 node base() -> float { return 1 }",
          () -> document.preview() != null);
      assertThat(file.isDirty()).isFalse();
    }
  }

  @Test
  void aDeletedFileIsUnsavedWorkUntilItComesBack() throws IOException {
    try (OpenFile file = open(SKY)) {
      Files.delete(path());
      file.checkDisk();
      assertThat(file.isDirty()).isTrue();
      Files.writeString(path(), THEIRS);
      file.checkDisk();
      assertThat(file.document().text()).isEqualTo(THEIRS);
      assertThat(file.isDirty()).isFalse();
    }
  }

  /** The copy was left by a killed editor of that release. Only its folder has been replaced. */
  @Test
  void theFirstReleasesUnsavedWorkIsRecoveredWhole() throws IOException {
    String saved =
        "\uFEFFcloudloom 1\r\n\r\ngraph sky : canvas {\r\n  // Größe: 雲 \\ 🌥\r\n  output color = 0.5\r\n}\r\n";
    Files.writeString(path(), saved);
    String copy = Files.readString(Path.of("src/test/resources/release-80530fc.unsaved"));
    Files.writeString(
        Files.createDirectory(folder.resolve("state")).resolve("1f.unsaved"),
        copy.replace("FOLDER", folder.toString().replace('\\', '/')));
    OpenFile.Services services = home(folder, owner);
    try (OpenFile file = OpenFile.recover(services.recovery().orphans().getFirst(), services)) {
      assertThat(file.isConflicted()).isFalse();
      assertThat(file.save()).isTrue();
      assertThat(Files.readString(path())).isEqualTo(saved.replace("0.5", "0.25"));
      file.document().undo();
      assertThat(file.document().text()).contains("output color = 0.5");
    }
  }

  @Test
  void cancellingADragDoesNotTakeBackAReload() throws IOException {
    try (OpenFile file = open(SKY)) {
      var drag = new Gesture(file.document());
      drag.perform(() -> file.document().setText("Drag", SKY + "\n"));
      file.save();
      Files.writeString(path(), THEIRS);
      file.checkDisk();
      drag.cancel();
      assertThat(file.document().text()).isEqualTo(THEIRS);
    }
  }

  @Test
  void aGraphWithAnUnknownNodeAndAMissingImportIsEditedAndLosesNoLine()
      throws IOException, InterruptedException {
    String text =
        SKY.replace("\n\n", "\nimport \"gone.cloud\" // Ask Ann.\n\n")
            .replace("  // Grey.", "  odd = frobnicate(uv,   depth: 3).far /* why? */\n  // Grey.");
    try (OpenFile file = open(text)) {
      owner.settle(file.document());
      assertThat(file.document().analysis().diagnostics()).isNotEmpty();
      assertThat(file.document().graph().nodes())
          .anyMatch(node -> node.title().equals("frobnicate"));
      edit(file);
      assertThat(file.save()).isTrue();
      assertThat(Files.readString(path())).isEqualTo(text.replace("0.5", "0.25"));
    }
  }

  @Test
  void aFileOfANewerVersionIsRefusedByNameAndLeftAlone() throws IOException {
    String newer = SKY.replace("cloudloom 1", "cloudloom 3");
    assertThatThrownBy(() -> open(newer))
        .hasMessageContainingAll("sky.cloud:1", "needs `cloudloom 3`");
    try (OpenFile file = open(SKY)) {
      Files.writeString(path(), newer);
      assertThat(file.save()).isFalse();
      assertThat(file.document().notice()).contains("needs `cloudloom 3`");
      assertThat(file.document().text()).isEqualTo(SKY);
    }
    assertThat(Files.readString(path())).isEqualTo(newer);
  }
}
