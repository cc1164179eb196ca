package dev.cloudloom.export.bake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.assets.FrameWriter;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.render.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BakeTest {
  private static final Program PROGRAM =
      Graphs.compiler()
          .compile(
              new Source("a", "cloudloom 1 graph a : canvas { output color = time }"),
              Path.of(""),
              Overrides.NONE);
  private static final Bake BAKE = new Bake(PROGRAM, Engine.REFERENCE, 2);
  private static final Clip CLIP = Clip.of(Frame.of(PROGRAM).withSize(2, 2), 1000, 1);

  @TempDir Path folder;

  @Test
  void aThousandFramesAreWrittenInOrderFromAFewBuffers() throws IOException {
    Set<int[]> buffers = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Integer> written = new ArrayList<>();
    BiConsumer<Frame, int[]> renderer =
        (frame, argb) -> {
          buffers.add(argb);
          argb[0] = (int) frame.time();
        };
    BAKE.pump(CLIP, renderer, (_, argb) -> () -> written.add(argb[0]), _ -> {});
    assertThat(written).isEqualTo(IntStream.range(0, 1000).boxed().toList());
    assertThat(buffers).hasSize(4);
  }

  @Test
  void theNextFrameIsDrawnWhileOneIsEncoded() throws IOException {
    var secondDrawn = new CompletableFuture<Double>();
    var seen = new CompletableFuture<Double>();
    BiConsumer<Frame, int[]> renderer =
        (frame, _) -> {
          if (frame.time() == 1) {
            secondDrawn.complete(frame.time());
          }
        };
    FrameWriter waiting =
        (_, _) -> {
          seen.complete(secondDrawn.join());
          return () -> {};
        };
    BAKE.pump(CLIP, renderer, waiting, _ -> {});
    assertThat(seen).isCompletedWithValue(1.0);
  }

  @Test
  void aFailedWriteStopsTheDrawingAndEveryLaterWrite() {
    List<Double> drawn = new ArrayList<>();
    List<Integer> written = new ArrayList<>();
    FrameWriter failing =
        (index, _) ->
            () -> {
              if (index == 2) {
                throw new IOException("disk full");
              }
              written.add(index);
            };
    assertThatThrownBy(
            () -> BAKE.pump(CLIP, (frame, _) -> drawn.add(frame.time()), failing, _ -> {}))
        .hasMessage("disk full");
    assertThat(written).containsExactly(0, 1);
    assertThat(drawn).hasSizeLessThan(10);
  }

  @Test
  void theApiRefusesTooManyPixels() {
    Frame huge = Frame.of(PROGRAM).withSize(16384, 16384);
    var gif = new Output(folder.resolve("a.gif"), Format.GIF, 0);
    assertThatThrownBy(() -> BAKE.run(Clip.of(huge, 2, 1), gif, _ -> {}))
        .hasMessageContaining("8192x8192");
    try (var renderer = Engine.REFERENCE.open(PROGRAM, 1)) {
      assertThatThrownBy(() -> renderer.draw(huge)).hasMessageContaining("8192x8192");
    }
  }

  @Test
  void anInterruptLeavesTheOldFilesAndNoOthers() throws IOException {
    Path old = Files.writeString(folder.resolve("a.png"), "old");
    Thread baker = Thread.currentThread();
    assertThatThrownBy(
            () -> BAKE.run(CLIP, new Output(old, Format.SHEET, 0), _ -> baker.interrupt()))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(folder.toFile().list()).containsExactly("a.png");
    assertThat(old).hasContent("old");
  }
}
