package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.Test;

class PreviewSchedulerTest {
  /** A bake that had run to its end would be cached, and would not start a second time. */
  @Test
  void anEditCancelsTheBakeThatItMadeStale() throws InterruptedException {
    String slow =
        "bake(repeat i in 300 carry (a = uv.x) { next a = fract(sin(a) * 7 + uv.y) }, size: 2048)";
    try (var fixture = new PreviewFixture(PreviewFixture.canvas("output color = #00ff00"))) {
      for (int attempt = 0; attempt < 2; attempt++) {
        fixture.replace("#00ff00", slow);
        fixture.owner.settle(fixture.document);
        fixture.request();
        fixture.owner.await(PreviewSchedulerTest::isBaking);
        fixture.replace(slow, "#00ff00");
        assertThat(fixture.pixel(0, 0)).isEqualTo(0xff00ff00);
        fixture.owner.await(() -> !isBaking());
      }
    }
  }

  private static boolean isBaking() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Stream::of)
        .anyMatch(frame -> frame.getClassName().endsWith(".bake.TableRenderer"));
  }

  private static final String PLAIN =
      PreviewFixture.canvas(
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
    try (var fixture = new PreviewFixture(PLAIN)) {
      assertThat(fixture.pixel(0, 0)).isEqualTo(0xff333300);
      int compiles = fixture.document.compiles();
      fixture.frames.clear();
      fixture.replace("0.2", "0.8");
      fixture.request();
      fixture.owner.await(() -> !fixture.frames.isEmpty());
      assertThat(fixture.frames.getFirst().pass().pictures().getFirst().argb(0, 0))
          .isEqualTo(0xffcc3300);
      assertThat(fixture.document.compiles()).isEqualTo(compiles);

      fixture.document.presets().show("odd");
      assertThat(fixture.pixel(0, 0)).isEqualTo(0xffcc9900);
      fixture.replace("seed = 3", "seed = 5");
      assertThat(fixture.pixel(0, 0)).isEqualTo(0xffccff00);
      assertThat(fixture.scheduler.compiles()).isOne();

      fixture.replace("level, seed / 5, 0", "0, level, 0");
      assertThat(fixture.pixel(0, 0)).isEqualTo(0xff00cc00);
      assertThat(fixture.scheduler.compiles()).isEqualTo(2);
    }
  }

  @Test
  void theCpuDrawsWhereThereIsNoOpenGl() throws InterruptedException {
    try (var fixture = new PreviewFixture(PLAIN, () -> PreviewDevice.CPU)) {
      fixture.viewSettings.setInstances(4);
      PreviewResult drawn = fixture.drawn();
      assertThat(drawn.pass().device()).isEqualTo(PreviewDevice.CPU);
      assertThat(drawn.pass().pictures())
          .extracting(picture -> picture.argb(0, 0))
          .containsExactly(0xff333300, 0xff336600, 0xff339900, 0xff33cc00);
    }
  }

  @Test
  void onlyWhatReadsTheTimeAndIsSeenKeepsBeingDrawn() throws InterruptedException {
    try (var fixture = new PreviewFixture(PLAIN)) {
      fixture.viewSettings.setClock(PlaybackClock.at(0, true));
      assertThat(fixture.drawn().pass().animated()).isFalse();

      fixture.replace("0.2", "fract(time)");
      fixture.owner.settle(fixture.document);
      fixture.frames.clear();
      fixture.request();
      fixture.owner.await(() -> fixture.frames.size() == 3);
      assertThat(fixture.frames).extracting(PreviewResult::time).isSorted().doesNotHaveDuplicates();

      fixture.scheduler.show(null, fixture.viewSettings.clock());
      fixture.owner.await(() -> !fixture.scheduler.isBusy());
      fixture.viewSettings.setClock(PlaybackClock.at(7.6, false));
      assertThat(fixture.pixel(0, 0)).isEqualTo(0xff993300);
    }
  }

  @Test
  void theLastGoodPictureOutlivesAnError() throws InterruptedException {
    try (var fixture = new PreviewFixture(PLAIN)) {
      fixture.replace("abs(0.2)", "abs(missing)");
      assertThat(fixture.pixel(0, 0)).isEqualTo(0xff333300);
      assertThat(fixture.document.isPreviewStale()).isTrue();
      fixture.document.undo();
      fixture.settle();
      assertThat(fixture.document.isPreviewStale()).isFalse();
    }
  }

  @Test
  void aGraphThatWouldNeverFinishIsRefusedUntilItsLoopsAreShort() throws InterruptedException {
    try (var fixture =
        new PreviewFixture(
            PreviewFixture.canvas(
                """
        param turns: int = 2 in 0..100000
        output color = repeat i in turns carry (a = uv.x) {
          next a = repeat j in turns carry (b = a) { next b = fract(b * 1.1 + 0.3) }
        }
        """))) {
      PreviewResult light = fixture.drawn();
      fixture.replace("int = 2", "int = 100000");
      assertThat(fixture.drawn()).isSameAs(light);
      assertThat(requireNonNull(fixture.scheduler.problem()).heavy()).isTrue();

      fixture.replace("int = 100000", "int = 3");
      assertThat(fixture.drawn()).isNotSameAs(light);
      assertThat(fixture.scheduler.problem()).isNull();
    }
  }

  @Test
  void anEditDoesNotWaitForADriverThatIsStuck() throws InterruptedException {
    var stuck = new CompletableFuture<PreviewDevice>();
    var asked = new AtomicInteger();
    try (var fixture =
        new PreviewFixture(
            PLAIN,
            () -> {
              asked.incrementAndGet();
              return stuck.join();
            })) {
      fixture.request();
      fixture.owner.await(() -> asked.get() == 1);
      fixture.replace("level, seed / 5, 0", "0, level, 0");
      fixture.owner.settle(fixture.document);
      fixture.request();
      fixture.owner.await(
          () -> fixture.frames.getLast().pass().pictures().getFirst().argb(0, 0) == 0xff003300);
      assertThat(fixture.frames.getLast().pass().device()).isEqualTo(PreviewDevice.INTERPRETER);

      stuck.complete(PreviewDevice.best());
      assertThat(fixture.drawn().pass().device()).isEqualTo(PreviewDevice.best());
    } finally {
      stuck.complete(PreviewDevice.best());
    }
  }

  @Test
  void theProbeGivesWhatEightBitsCannot() throws InterruptedException {
    try (var fixture =
        new PreviewFixture(PreviewFixture.canvas("output color = vec3(pixel.x, 0.1234, -1)"))) {
      assertThat(fixture.drawn().probe(0, 20, 3)).isEqualTo("#ff1f00  20.5, 0.1234, -1, 1");
    }
  }

  @Test
  void aMovedCameraIsInTheFileOnlyOnceItIsKept() throws InterruptedException {
    String sky = "cloudloom 1\n\ngraph test : sky {\n  output color = sun_direction\n}\n";
    try (var fixture = new PreviewFixture(sky)) {
      fixture.viewSettings.move(orbit -> orbit.withSunOnDial(Point2D.ZERO));
      assertThat(fixture.pixel(0, 0)).isEqualTo(0xff00ff00);
      assertThat(fixture.document.text()).isEqualTo(sky);

      fixture.viewSettings.keepView();
      assertThat(fixture.document.text())
          .endsWith("sun_direction\n\n  preview {\n    sun_direction = vec3(0, 1, 0)\n  }\n}\n");
      assertThat(fixture.pixel(0, 0)).isEqualTo(0xff00ff00);
    }
  }
}
