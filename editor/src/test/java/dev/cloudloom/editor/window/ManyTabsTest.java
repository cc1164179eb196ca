package dev.cloudloom.editor.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.editor.document.Document;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tabs must cost nothing once closed, and no textures while they are behind. */
@OnGpuWindow
class ManyTabsTest {
  private static final String TEXT =
      """
      cloudloom 2

      graph g : sky {
        param ramp: gradient = gradient(0, #COLOR, 1, #COLOR)
        output color = lookup(ramp, 0.5)

        preview {
          size = vec2(8, 4)
        }
      }
      """;

  @TempDir Path folder;

  private WindowDriver open() {
    return new WindowDriver(folder.resolve("state"), null);
  }

  private static String color(int tab) {
    return "%02x80%02x".formatted(2 * tab, 255 - 2 * tab);
  }

  private Path write(int tab) throws IOException {
    return Files.writeString(folder.resolve(tab + ".cloud"), TEXT.replace("COLOR", color(tab)));
  }

  /** Reads the screen itself, which is what stops changing when the textures run out. */
  private static void awaitPicture(WindowDriver window, int tab) {
    Point2D middle = window.in(".viewport", 0.5, 0.5);
    window.await(
        "the picture of tab " + tab, () -> window.pixel(middle).equals(Color.web(color(tab))));
  }

  @Test
  void theWindowRepaintsWithManyTabsOpen() throws IOException {
    try (WindowDriver window = open()) {
      for (int tab = 0; tab < 9; tab++) {
        Path file = write(tab);
        WindowDriver.run(() -> window.workspace.open(file));
        awaitPicture(window, tab);
      }
      WindowDriver.run(() -> window.workspace.tabs.getSelectionModel().select(1));
      awaitPicture(window, 0);
    }
  }

  @Test
  void aHundredTabsAreOpenedAndClosedInFlatMemory() throws IOException {
    List<WeakReference<Document>> closed = new ArrayList<>();
    long early = 0;
    try (WindowDriver window = open()) {
      for (int tab = 0; tab < 100; tab++) {
        Path file = write(tab);
        // Drawing a new tab takes Mesa about a second, so most are only styled and laid out.
        if (tab == 19 || tab == 50) {
          WindowDriver.run(() -> window.workspace.open(file));
          useEveryPane(window);
          awaitPicture(window, tab);
        }
        WindowDriver.run(
            () -> {
              window.workspace.open(file);
              window.stage.getScene().getRoot().applyCss();
              window.stage.getScene().getRoot().layout();
              closed.add(new WeakReference<>(window.document()));
              window.workspace.close(window.tab());
            });
        if (tab == 19) {
          early = heapOnceFreed(window, closed);
        }
      }
      assertThat(heapOnceFreed(window, closed) - early)
          .as("bytes gained over 80 tabs")
          .isLessThan(8 << 20);
      window.expect(
          () ->
              assertThat(Thread.getAllStackTraces().keySet())
                  .map(Thread::getName)
                  .noneMatch(
                      name -> name.matches("cloudloom-(compile|preview|thumbnails|journal)")));
    }
  }

  private static void useEveryPane(WindowDriver window) {
    window.click("Generated code");
    window.click("Source");
    window.click(window.in("#source .code-area", 0.9, 0.02));
    window.click(window.aim(aim -> aim.spot(0.02, 0.02)));
    window.press(KeyCode.SPACE);
    window.press(KeyCode.ESCAPE);
    window.press(KeyCode.CONTROL, KeyCode.K);
  }

  /** JavaFX itself remembers the last nodes that had the mouse or the keys, and so one tab. */
  private static long heapOnceFreed(WindowDriver window, List<WeakReference<Document>> closed) {
    window.expect(
        () -> {
          System.gc();
          assertThat(closed.stream().filter(tab -> !tab.refersTo(null)).count())
              .as("closed tabs on the heap")
              .isLessThanOrEqualTo(1);
        });
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
