package dev.cloudloom.editor.viewer;

import static java.util.Objects.requireNonNull;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.Lane;
import dev.cloudloom.editor.look.Look;
import dev.cloudloom.editor.look.Sight;
import dev.cloudloom.editor.preview.Device;
import dev.cloudloom.editor.preview.Drawn;
import dev.cloudloom.editor.preview.Framing;
import dev.cloudloom.editor.preview.Previewer;
import dev.cloudloom.editor.preview.Seeds;
import dev.cloudloom.editor.preview.Shot;
import dev.cloudloom.editor.preview.Subject;
import dev.cloudloom.editor.preview.Viewing;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The live picture, with its tools above and its time below. */
public final class PreviewPane extends BorderPane implements AutoCloseable {
  private static final int PROBE_MILLIS = 30;

  private final Document document;
  private final Viewing viewing;
  private final Previewer previewer = new Previewer(Platform::runLater, Device::best, this::landed);
  private final Lane probes = new Lane("probe", Platform::runLater);
  private final Viewport viewport;
  private final Transport transport;
  private final PreviewBar bar;
  private final ObservableValue<Boolean> seen;
  private final Label status = Look.label("", "dim");
  private final Label stale = Look.label("Last good picture", Styles.WARNING);
  private final Label probe = Look.label("", "probe");
  private final Label message = Look.label("");
  private final Button dare = new Button("Draw anyway");
  private final VBox notice = new VBox(8, message, dare);
  private int compiles;

  /** It draws only while it is {@code active} and in a window that is open. */
  public PreviewPane(
      Document document, Viewing viewing, Look look, ObservableValue<Boolean> active) {
    this.document = document;
    this.viewing = viewing;
    viewport = new Viewport(viewing, look);
    transport = new Transport(viewing);
    seen = Sight.of(this, active);
    getStyleClass().add("preview");
    getStylesheets()
        .add(requireNonNull(PreviewPane.class.getResource("viewer.css")).toExternalForm());
    message.setWrapText(true);
    dare.setOnAction(
        _ -> {
          previewer.dare();
          say("Drawing…", false);
        });
    dare.managedProperty().bind(dare.visibleProperty());
    notice.getStyleClass().addAll("hint", "notice");
    notice.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    stale.setMinWidth(USE_PREF_SIZE);
    stale.managedProperty().bind(stale.visibleProperty());
    var footer = new HBox(8, stale, probe, new Spacer(), status);
    footer.getStyleClass().add("footer");
    bar = new PreviewBar(document, viewing, viewport);
    setTop(bar);
    setCenter(new StackPane(viewport, notice));
    setBottom(new VBox(transport, footer));
    setMinHeight(170);
    viewing.onChange(this::request);
    viewport.framing.subscribe(this::request);
    viewport.pointed.subscribe((_, _) -> probe());
    seen.subscribe((_, _) -> request());
    document.on(Document.Event.ANALYSIS, this::explain);
    document.on(
        Document.Event.TEXT,
        () -> {
          if (document.compiles() != compiles) {
            compiles = document.compiles();
            previewer.giveWay();
          }
        });
    explain();
  }

  public Previewer previewer() {
    return previewer;
  }

  /** Puts a button before the bar's own. */
  public void addTool(Node tool) {
    bar.addTool(tool);
  }

  /** What the picture is shown over. */
  public ObjectProperty<Backdrop> backdrop() {
    return bar.backdrop;
  }

  public void togglePlaying() {
    transport.toggle();
  }

  private void request() {
    Subject subject = viewing.subject();
    Framing framing = viewport.framing.get();
    Shot shot =
        subject == null || !seen.getValue() || framing.pane().height() <= 1
            ? null
            : new Shot(
                subject, 0, Seeds.instances(subject, viewing.instances()), framing.visible());

    previewer.show(shot, viewing.clock());
  }

  private void landed() {
    Drawn drawn = previewer.drawn();
    explain();
    if (drawn == null || previewer.problem() != null) {
      return;
    }
    viewport.show(drawn);
    Drawn.Pass pass = drawn.pass();
    transport.setAnimated(pass.animated());
    Subject subject = drawn.shot().subject();
    status.setText(
        Stream.of(
                pass.levels().words(),
                subject.width() + " × " + subject.height(),
                pass.coarseness() > 1 ? "1/" + pass.coarseness() + " res" : "",
                switch (pass.device()) {
                      case GL -> "OpenGL ";
                      case CPU -> "CPU ";
                      case INTERPRETER -> "Interpreted ";
                    }
                    + Math.ceilDiv(pass.nanos(), 1_000_000)
                    + " ms")
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("  ·  ")));
    if (!probes.isBusy()) {
      probe();
    }
  }

  /** Says why the picture is missing or old. */
  private void explain() {
    Previewer.Problem problem = previewer.problem();
    boolean faulty = !document.analysis().diagnostics().isEmpty();
    stale.setVisible(
        previewer.drawn() != null
            && (problem != null || (viewing.output() == null && document.isLiveStale())));
    if (problem != null) {
      say(Look.sentence(problem.message().lines().findFirst().orElse("")), problem.heavy());
    } else if (previewer.drawn() != null) {
      say("", false);
    } else if (!document.root().exists()) {
      say("This file has no graph to draw", false);
    } else {
      say(
          faulty && viewing.subject() == null
              ? "The picture comes when the errors are fixed"
              : "Compiling…",
          false);
    }
  }

  private void say(String words, boolean heavy) {
    message.setText(words);
    dare.setVisible(heavy);
    notice.setVisible(!words.isEmpty());
  }

  private void probe() {
    Drawn drawn = previewer.drawn();
    Framing.Spot spot = viewport.pointed.get().orElse(null);
    boolean probing =
        drawn != null && spot != null && spot.instance() < drawn.pass().pictures().size();
    status.setVisible(!probing);
    status.setManaged(!probing);
    if (drawn == null || spot == null || !probing) {
      probe.setText("");
      return;
    }
    probes.run(
        PROBE_MILLIS,
        () -> {
          String words =
              spot.x() + ", " + spot.y() + "   " + drawn.probe(spot.instance(), spot.x(), spot.y());
          return () -> probe.setText(viewport.pointed.get().isPresent() ? words : "");
        });
  }

  @Override
  public void close() {
    previewer.close();
    probes.close();
  }
}
