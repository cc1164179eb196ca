package dev.cloudloom.export.bake;

import dev.cloudloom.assets.FrameWriter;
import dev.cloudloom.assets.Reel;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.output.StagedFiles;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Renderer;
import dev.cloudloom.render.live.LiveRenderer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;

/**
 * Draws a program's frames on the calling thread while other threads encode the ones before.
 *
 * @param liveQuality 0 for exact frames; above that, they are drawn as a game draws them
 */
public record Bake(Program program, Engine engine, int threads, double liveQuality) {
  /** How many pixels may wait to be written, unless two frames are more than that. */
  private static final int PIXELS_IN_FLIGHT = 16 << 20;

  /** Draws exact frames. */
  public Bake(Program program, Engine engine, int threads) {
    this(program, engine, threads, 0);
  }

  /**
   * Writes a clip. If it fails or is stopped, or the JVM shuts down, no unfinished file is left: a
   * sequence keeps the frames that were done, and any other output stays as it was.
   *
   * @param progress hears how many frames have been written, in order, on an encoder's thread
   * @return a sentence for each file that was kept or copied, which the user should see
   * @throws InputException if the output cannot be written, which is found before drawing
   * @throws CancellationException if the thread is interrupted
   */
  public List<String> run(Clip clip, Output output, IntConsumer progress) {
    try (var staged = new StagedFiles()) {
      try {
        OpenOutput destination = OpenOutput.open(output, clip, staged);
        StillFormat still = StillFormat.of(output.file());
        try (FrameWriter writer = destination.writer();
            Renderer renderer = open(clip)) {
          pump(
              clip,
              (frame, pixels) -> still.draw(renderer, program, frame, pixels),
              writer,
              progress);
        }
        return destination.finish().get();
      } catch (IOException e) {
        throw staged.failure(output.file(), e);
      }
    }
  }

  /** A live frame depends on those before it, so a range first plays up to its start. */
  private Renderer open(Clip clip) {
    if (liveQuality == 0) {
      return engine.open(program, threads);
    }
    LiveRenderer live = engine.openLive(program, threads);
    try {
      live.setQuality(liveQuality);
      for (int number = 0; number < clip.first(); number++) {
        live.advance(clip.frame(number));
      }
      return live;
    } catch (RuntimeException e) {
      live.close();
      throw e;
    }
  }

  /** Frames share a ring of buffers, so memory does not depend on their number. */
  void pump(Clip clip, BiConsumer<Frame, int[]> draw, FrameWriter writer, IntConsumer progress)
      throws IOException {
    Reel reel = clip.reel();
    int pixels = reel.width() * reel.height();
    int slots = Math.clamp(PIXELS_IN_FLIGHT / pixels, 2, threads + 2);
    int[][] buffers = new int[Math.min(slots, reel.frames())][pixels];
    Future<?>[] users = new Future<?>[buffers.length];
    Future<?> latest = CompletableFuture.completedFuture(null);
    try (ExecutorService encoders =
        Executors.newFixedThreadPool(
            slots, Thread.ofPlatform().name("cloudloom-encode").daemon().factory())) {
      for (int i = 0; i < reel.frames(); i++) {
        int index = i;
        int slot = index % buffers.length;
        await(index < buffers.length ? CompletableFuture.completedFuture(null) : users[slot]);
        draw.accept(clip.frame(clip.first() + index), buffers[slot]);
        Future<?> before = latest;
        latest =
            encoders.submit(
                () -> {
                  FrameWriter.WriteStep step = writer.encode(index, buffers[slot]);
                  await(before);
                  step.run();
                  progress.accept(index + 1);
                  return index;
                });
        users[slot] = latest;
      }
      await(latest);
    }
  }

  /** Throws what the task threw, so a failure passes from each frame to the next. */
  private static void await(Future<?> task) throws IOException {
    try {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case IOException cause -> throw cause;
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw new IllegalStateException(e);
      }
    }
  }
}
