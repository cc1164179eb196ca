package dev.cloudloom.render.cpu;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.render.live.LiveRenderer;
import dev.cloudloom.render.live.PassTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plays a graph's caches with the methods that its exported kernel has for that. */
public final class CpuLiveRenderer implements LiveRenderer {
  private final CpuRenderer renderer;
  private final String caches;
  private final List<PassTime> times = new ArrayList<>();

  CpuLiveRenderer(Program program, LivePlan plan, Flavour flavour, int threads) {
    renderer = new CpuRenderer(program, flavour, threads, KernelCache.ofUser(), true);
    caches = plan.caches().size() == 1 ? plan.caches().getFirst().name() : "caches";
  }

  /** Empty if the graph has no cache. */
  public static Optional<LiveRenderer> open(Program program, int threads) {
    return LivePlan.of(program, LivePlan.Cameras.SEPARATE)
        .map(plan -> new CpuLiveRenderer(program, plan, Flavour.VECTOR, threads));
  }

  @Override
  public void setQuality(double quality) {
    renderer.kernel().call("liveQuality", quality);
  }

  @Override
  public void cut() {
    renderer.kernel().call("cut");
  }

  @Override
  public long texelsDrawn() {
    return (Long) requireNonNull(renderer.kernel().call("texelsDrawn"));
  }

  @Override
  public void advance(Frame frame) {
    renderer.setParameters(frame);
    long before = texelsDrawn();
    long start = System.nanoTime();
    renderer.kernel().call("updateCaches", frame.width(), frame.height(), frame.time());
    times.clear();
    times.add(new PassTime(caches, System.nanoTime() - start, texelsDrawn() - before));
  }

  @Override
  public void draw(Frame frame, int[] argb) {
    show(frame, argb);
  }

  @Override
  public void draw(Frame frame, float[] rgba) {
    show(frame, rgba);
  }

  private void show(Frame frame, Object buffer) {
    advance(frame);
    long start = System.nanoTime();
    renderer.kernel().call("renderCached", frame.width(), frame.height(), frame.time(), buffer);
    long pixels = (long) frame.width() * frame.height();
    times.add(new PassTime(PassTime.DISPLAY, System.nanoTime() - start, pixels));
  }

  @Override
  public List<PassTime> lastFrame() {
    return List.copyOf(times);
  }

  @Override
  public void close() {
    renderer.close();
  }
}
