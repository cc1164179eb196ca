package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.Test;

class PreviewerTest {
  private static final String PLAIN =
      Studio.canvas(
          """
      param seed: float = 1
      level = abs(0.2)
      output color = vec3(level, seed / 5, 0)

      preset odd {
        seed = 3
      }
      """);

  @Test
  void aValueEditIsInTheNextFrameAndCompilesNothing() throws InterruptedException {
    try (var studio = new Studio(PLAIN)) {
      assertThat(studio.pixel(0, 0)).isEqualTo(0xff333300);
      int compiles = studio.document.compiles();
      studio.frames.clear();
      studio.replace("0.2", "0.8");
      studio.request();
      studio.owner.await(() -> !studio.frames.isEmpty());
      assertThat(studio.frames.getFirst().pass().pictures().getFirst().argb(0, 0))
          .isEqualTo(0xffcc3300);
      assertThat(studio.document.compiles()).isEqualTo(compiles);

      studio.viewing.setPreset("odd");
      assertThat(studio.pixel(0, 0)).isEqualTo(0xffcc9900);
      studio.replace("seed = 3", "seed = 5");
      assertThat(studio.pixel(0, 0)).isEqualTo(0xffccff00);
      assertThat(studio.previewer.compiles()).isOne();

      studio.replace("level, seed / 5, 0", "0, level, 0");
      assertThat(studio.pixel(0, 0)).isEqualTo(0xff00cc00);
      assertThat(studio.previewer.compiles()).isEqualTo(2);
    }
  }

  @Test
  void theCpuDrawsWhereThereIsNoOpenGl() throws InterruptedException {
    try (var studio = new Studio(PLAIN, () -> Device.CPU)) {
      studio.viewing.setInstances(4);
      Drawn drawn = studio.drawn();
      assertThat(drawn.pass().device()).isEqualTo(Device.CPU);
      assertThat(drawn.pass().pictures())
          .extracting(picture -> picture.argb(0, 0))
          .containsExactly(0xff333300, 0xff336600, 0xff339900, 0xff33cc00);
    }
  }

  @Test
  void onlyWhatReadsTheTimeAndIsSeenKeepsBeingDrawn() throws InterruptedException {
    try (var studio = new Studio(PLAIN)) {
      studio.viewing.setClock(Clock.at(0, true));
      assertThat(studio.drawn().pass().animated()).isFalse();

      studio.replace("0.2", "fract(time)");
      studio.owner.settle(studio.document);
      studio.frames.clear();
      studio.request();
      studio.owner.await(() -> studio.frames.size() == 3);
      assertThat(studio.frames).extracting(Drawn::time).isSorted().doesNotHaveDuplicates();

      studio.previewer.show(null, studio.viewing.clock());
      studio.owner.await(() -> !studio.previewer.isBusy());
      studio.viewing.setClock(Clock.at(7.6, false));
      assertThat(studio.pixel(0, 0)).isEqualTo(0xff993300);
    }
  }

  @Test
  void theLastGoodPictureOutlivesAnError() throws InterruptedException {
    try (var studio = new Studio(PLAIN)) {
      studio.replace("abs(0.2)", "abs(missing)");
      assertThat(studio.pixel(0, 0)).isEqualTo(0xff333300);
      assertThat(studio.document.isLiveStale()).isTrue();
      studio.document.undo();
      studio.settle();
      assertThat(studio.document.isLiveStale()).isFalse();
    }
  }

  @Test
  void aGraphThatWouldNeverFinishIsRefusedUntilItsLoopsAreShort() throws InterruptedException {
    try (var studio =
        new Studio(
            Studio.canvas(
                """
        param turns: int = 2 in 0..100000
        output color = repeat i in turns carry (a = uv.x) {
          next a = repeat j in turns carry (b = a) { next b = fract(b * 1.1 + 0.3) }
        }
        """))) {
      Drawn light = studio.drawn();
      studio.replace("int = 2", "int = 100000");
      assertThat(studio.drawn()).isSameAs(light);
      assertThat(requireNonNull(studio.previewer.problem()).heavy()).isTrue();

      studio.replace("int = 100000", "int = 3");
      assertThat(studio.drawn()).isNotSameAs(light);
      assertThat(studio.previewer.problem()).isNull();
    }
  }

  @Test
  void anEditDoesNotWaitForADriverThatIsStuck() throws InterruptedException {
    var stuck = new CompletableFuture<Device>();
    var asked = new AtomicInteger();
    try (var studio =
        new Studio(
            PLAIN,
            () -> {
              asked.incrementAndGet();
              return stuck.join();
            })) {
      studio.request();
      studio.owner.await(() -> asked.get() == 1);
      studio.replace("level, seed / 5, 0", "0, level, 0");
      studio.owner.settle(studio.document);
      studio.request();
      studio.owner.await(
          () -> studio.frames.getLast().pass().pictures().getFirst().argb(0, 0) == 0xff003300);
      assertThat(studio.frames.getLast().pass().device()).isEqualTo(Device.INTERPRETER);

      stuck.complete(Device.best());
      assertThat(studio.drawn().pass().device()).isEqualTo(Device.best());
    } finally {
      stuck.complete(Device.best());
    }
  }

  @Test
  void theProbeGivesWhatEightBitsCannot() throws InterruptedException {
    try (var studio = new Studio(Studio.canvas("output color = vec3(pixel.x, 0.1234, -1)"))) {
      assertThat(studio.drawn().probe(0, 20, 3)).isEqualTo("#ff1f00  20.5, 0.1234, -1, 1");
    }
  }

  @Test
  void aMovedCameraIsInTheFileOnlyOnceItIsKept() throws InterruptedException {
    String sky = "cloudloom 1\n\ngraph test : sky {\n  output color = sun_direction\n}\n";
    try (var studio = new Studio(sky)) {
      studio.viewing.move(orbit -> orbit.withSunOnDial(Point2D.ZERO));
      assertThat(studio.pixel(0, 0)).isEqualTo(0xff00ff00);
      assertThat(studio.document.text()).isEqualTo(sky);

      studio.viewing.keepView();
      assertThat(studio.document.text())
          .endsWith("sun_direction\n\n  preview {\n    sun_direction = vec3(0, 1, 0)\n  }\n}\n");
      assertThat(studio.pixel(0, 0)).isEqualTo(0xff00ff00);
    }
  }
}
