package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.FakeUiThread;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A document with its viewing and its previewer, joined as the pane joins them. */
public final class PreviewFixture implements AutoCloseable {
  public final FakeUiThread owner = new FakeUiThread();
  public final Document document;
  public final ViewSettings viewSettings;
  final List<PreviewResult> frames = new ArrayList<>();
  final PreviewScheduler scheduler;

  /** A canvas graph of 32 by 16 pixels with some members. */
  public static String canvas(String members) {
    return "cloudloom 1\n\ngraph test : canvas {\n"
        + members.indent(2)
        + "\n  preview {\n    size = vec2(32, 16)\n  }\n}\n";
  }

  public PreviewFixture(String text) throws InterruptedException {
    this(text, PreviewDevice::best);
  }

  PreviewFixture(String text, Supplier<PreviewDevice> device) throws InterruptedException {
    document = new Document(new Source("test.cloud", text), Path.of(""), Graphs.compiler(), owner);
    viewSettings = new ViewSettings(document, owner);
    viewSettings.setClock(PlaybackClock.at(0, false));
    scheduler = new PreviewScheduler(owner, device, this::onDrawn);
    owner.settle(document);
  }

  private void onDrawn() {
    Optional.ofNullable(scheduler.drawn()).ifPresent(frames::add);
  }

  Thumbnails thumbnails() {
    return new Thumbnails(document, viewSettings, scheduler, owner, () -> {});
  }

  void request() {
    PreviewSubject subject = requireNonNull(viewSettings.subject());
    scheduler.show(
        new PreviewRequest(
            subject, 0, SeedVariants.instances(subject, viewSettings.instances()), subject.whole()),
        viewSettings.clock());
  }

  public void settle() throws InterruptedException {
    owner.await(() -> !document.isBusy() && !viewSettings.isBusy());
    request();
    owner.await(() -> !scheduler.isBusy());
  }

  /** What is on show once nothing more is to come. */
  PreviewResult drawn() throws InterruptedException {
    settle();
    return requireNonNull(scheduler.drawn());
  }

  public int pixel(int x, int y) throws InterruptedException {
    return drawn().pass().pictures().getFirst().argb(x, y);
  }

  /** How often the front end and a device have compiled, once nothing more is to come. */
  public List<Integer> compiles() throws InterruptedException {
    settle();
    return List.of(document.compiles(), scheduler.compiles());
  }

  void replace(String old, String fresh) {
    assertThat(document.text()).contains(old);
    document.setText("Typing", document.text().replace(old, fresh));
  }

  @Override
  public void close() {
    scheduler.close();
    viewSettings.close();
    document.close();
  }
}
