package dev.cloudloom.editor.preview;

import dev.cloudloom.editor.document.BackgroundWorker;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.PreviewProgram;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.lanes.LaneRenderer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a picture of each preset: what choosing it would show. After a pause all are interpreted,
 * coarsely if need be. Those that were coarse are drawn again by a shader, once the preview has no
 * more need of the processor.
 */
public final class PresetThumbnails implements AutoCloseable {
  private static final int WIDTH = 96;
  private static final int HEIGHT = 54;

  /** Longer than that of the nodes' thumbnails, which come first. */
  private static final int PAUSE_MILLIS = 600;

  /** The time for each picture. */
  private static final double QUICK_NANOS = 60e6;

  private static final double FINE_NANOS = 1e9;

  private static final int MOST = 48;

  private final Document document;
  private final ViewSettings viewSettings;
  private final Executor owner;
  private final Runnable listener;
  private final BackgroundWorker worker;
  private final PreviewScheduler preview;
  private final ProgressiveRenderer quick =
      new ProgressiveRenderer(() -> PreviewDevice.INTERPRETER, () -> {});
  private final ProgressiveRenderer fine = new ProgressiveRenderer(PreviewDevice::best, () -> {});
  private final AtomicInteger latest = new AtomicInteger();
  private final Map<String, Picture> pictures = new HashMap<>();

  /** What each preset was last drawn from. Only the worker's thread touches this. */
  private final Map<String, Drawn> drawn = new HashMap<>();

  private boolean wanted;

  private record Drawn(PreviewSubject subject, double nanos) {}

  public PresetThumbnails(
      Document document,
      ViewSettings viewSettings,
      PreviewScheduler preview,
      Executor owner,
      Runnable listener) {
    this.preview = preview;
    this.document = document;
    this.viewSettings = viewSettings;
    this.owner = owner;
    this.listener = listener;
    worker = new BackgroundWorker("presets", owner);
    document.on(Document.Event.DRAG, this::request);
    viewSettings.onChange(this::request);
  }

  /** The last good picture of a preset. */
  public @Nullable Picture get(String preset) {
    return pictures.get(preset);
  }

  /** Nothing is drawn while the pictures cannot be seen. */
  public void setWanted(boolean seen) {
    wanted = seen;
    request();
  }

  private void request() {
    int ticket = latest.incrementAndGet();
    if (wanted && !document.isDragging()) {
      worker.run(PAUSE_MILLIS, () -> () -> begin(() -> latest.get() != ticket));
    }
  }

  private void begin(BooleanSupplier stale) {
    PreviewProgram compiled = document.preview();
    List<String> names = document.presets().names().stream().limit(MOST).toList();
    if (stale.getAsBoolean() || compiled == null || names.isEmpty()) {
      return;
    }
    pictures.keySet().retainAll(names);
    PreviewSubject plain = PreviewSubject.of(compiled.program(), compiled.settings());
    Map<String, PreviewSubject> subjects = new LinkedHashMap<>();
    names.forEach(
        name ->
            subjects.put(
                name, plain.with(viewSettings.overridesWith(name).apply(compiled.program()))));
    worker.run(
        0,
        () -> {
          drawn.keySet().retainAll(names);
          subjects.forEach((name, subject) -> draw(quick, name, subject, QUICK_NANOS, stale));
          return () -> refine(subjects, stale);
        });
  }

  private void refine(Map<String, PreviewSubject> subjects, BooleanSupplier stale) {
    if (stale.getAsBoolean()) {
      return;
    } else if (preview.comesFirst()) {
      worker.run(PAUSE_MILLIS, () -> () -> refine(subjects, stale));
      return;
    }
    worker.run(
        0,
        () -> {
          subjects.forEach((name, subject) -> draw(fine, name, subject, FINE_NANOS, stale));
          return () -> {};
        });
  }

  private void draw(
      ProgressiveRenderer renderer,
      String preset,
      PreviewSubject subject,
      double nanos,
      BooleanSupplier stale) {
    Drawn before = drawn.get(preset);
    if (stale.getAsBoolean()
        || (before != null
            && before.subject.hasCodeOf(subject)
            && before.subject.settings().equals(subject.settings())
            && before.nanos >= nanos)) {
      return;
    }
    PreviewResult result;
    try {
      result =
          renderer.draw(
              PreviewRequest.of(subject, 0, subject.fitting(WIDTH, HEIGHT)),
              0,
              new ProgressiveRenderer.Budget(nanos, Integer.MAX_VALUE, false, stale));
    } catch (InputException | LaneRenderer.TooMuchWork e) {
      // The preview says why, once the preset is chosen.
      return;
    }
    if (result != null) {
      drawn.put(
          preset, new Drawn(subject, result.pass().coarseness() == 1 ? Double.MAX_VALUE : nanos));
      owner.execute(
          () -> {
            pictures.put(preset, result.pass().pictures().getFirst());
            listener.run();
          });
    }
  }

  @Override
  public void close() {
    latest.incrementAndGet();
    worker.close(() -> List.of(quick, fine).forEach(ProgressiveRenderer::close));
  }
}
