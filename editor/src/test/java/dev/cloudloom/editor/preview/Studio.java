package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.Owner;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A document with its viewing and its previewer, joined as the pane joins them. */
public final class Studio implements AutoCloseable {
  public final Owner owner = new Owner();
  public final Document document;
  public final Viewing viewing;
  final List<Drawn> frames = new ArrayList<>();
  final Previewer previewer;

  /** A canvas graph of 32 by 16 pixels with some members. */
  public static String canvas(String members) {
    return "cloudloom 1\n\ngraph test : canvas {\n"
        + members.indent(2)
        + "\n  preview {\n    size = vec2(32, 16)\n  }\n}\n";
  }

  public Studio(String text) throws InterruptedException {
    this(text, Device::best);
  }

  Studio(String text, Supplier<Device> device) throws InterruptedException {
    document = new Document(new Source("test.cloud", text), Path.of(""), Graphs.compiler(), owner);
    viewing = new Viewing(document, owner);
    viewing.setClock(Clock.at(0, false));
    previewer = new Previewer(owner, device, this::landed);
    owner.settle(document);
  }

  private void landed() {
    Optional.ofNullable(previewer.drawn()).ifPresent(frames::add);
  }

  void request() {
    Subject subject = requireNonNull(viewing.subject());
    previewer.show(
        new Shot(subject, 0, Seeds.instances(subject, viewing.instances()), subject.whole()),
        viewing.clock());
  }

  void settle() throws InterruptedException {
    owner.await(() -> !document.isBusy() && !viewing.isBusy());
    request();
    owner.await(() -> !previewer.isBusy());
  }

  /** What is on show once nothing more is to come. */
  Drawn drawn() throws InterruptedException {
    settle();
    return requireNonNull(previewer.drawn());
  }

  int pixel(int x, int y) throws InterruptedException {
    return drawn().pass().pictures().getFirst().argb(x, y);
  }

  void replace(String old, String fresh) {
    assertThat(document.text()).contains(old);
    document.setText("Typing", document.text().replace(old, fresh));
  }

  @Override
  public void close() {
    previewer.close();
    viewing.close();
    document.close();
  }
}
