package dev.cloudloom.editor.document;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.graph.DefinitionId;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.Placement;
import dev.cloudloom.graph.Point;
import dev.cloudloom.graph.edit.LoopEdits;
import dev.cloudloom.graph.edit.NodeAddition;
import dev.cloudloom.graph.edit.NodeExtraction;
import dev.cloudloom.graph.edit.NodeRemoval;
import dev.cloudloom.graph.edit.PortEdits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentTest {
  private static final String SKY =
      """
      cloudloom 1

      graph sky : canvas {
        param amount: float = 0.5
        param ramp: gradient = gradient(0, #000, 1, #fff)
        noise = fbm(gain: 0.5)
        output color = lookup(ramp, noise * amount)
      }
      """;
  private static final Pin GAIN = new Pin("noise", "gain");

  private final FakeUiThread owner = new FakeUiThread();
  private final Document document =
      new Document(new Source("sky.cloud", SKY), Path.of(""), Graphs.compiler(), owner);

  @BeforeEach
  void settle() throws InterruptedException {
    owner.settle(document);
  }

  @AfterEach
  void close() {
    document.close();
  }

  private PreviewProgram preview() {
    return requireNonNull(document.preview());
  }

  private void set(Pin pin, String value) {
    assertThat(document.edit("Set", draft -> PortEdits.set(draft, pin, value))).isTrue();
  }

  /** A gesture that has gone through some values, and is still open. */
  private Gesture drag(String... values) {
    var gesture = new Gesture(document);
    List.of(values).forEach(value -> gesture.perform(() -> set(GAIN, value)));
    return gesture;
  }

  private static float[] picture(PreviewProgram preview) {
    return Interpreter.render(preview.program(), new Frame(4, 4, 0, preview.settings()), 1);
  }

  @Test
  void aValueEditIsLiveAtOnceAndCompilesNothing() {
    PreviewProgram before = preview();
    int compiles = document.compiles();
    set(GAIN, "0.75");
    set(new Pin("amount", GraphNode.VALUE), "0.25");
    document.edit("Move", draft -> draft.place("noise", new Point(5, 5)));
    assertThat(document.compiles()).isEqualTo(compiles);
    assertThat(preview().program()).isSameAs(before.program());
    Program exact =
        Graphs.compiler().compile(document.root().file().source(), Path.of(""), Overrides.NONE);
    assertThat(picture(preview()))
        .containsExactly(picture(new PreviewProgram(exact, exact.defaults())))
        .isNotEqualTo(picture(before));
  }

  @Test
  void onlyTheAnalysisCompilesQueries() throws InterruptedException {
    document.setText("Typing", SKY.replace("output", "query cover(uv) = noise\n  output"));
    settle();
    assertThat(document.isPreviewStale()).isFalse();
    assertThat(preview().program().queries()).isEmpty();
    assertThat(requireNonNull(document.analysis().program()).queries()).hasSize(1);
  }

  @Test
  void aNewGradientKeepsTheProgram() throws InterruptedException {
    PreviewProgram before = preview();
    set(new Pin("ramp", GraphNode.VALUE), "gradient(0, #f00, 1, #00f)");
    settle();
    assertThat(preview().program()).isSameAs(before.program());
    assertThat(picture(preview())).isNotEqualTo(picture(before));
  }

  @Test
  void anErrorSitsOnItsPortAndTheLastGoodPictureStays() throws InterruptedException {
    PreviewProgram before = preview();
    set(GAIN, "uv");
    settle();
    assertThat(document.analysis().problems()).containsOnlyKeys("noise");
    assertThat(document.analysis().problems().get("noise"))
        .singleElement()
        .extracting(Analysis.Problem::port)
        .isEqualTo("gain");
    assertThat(preview()).isSameAs(before);
  }

  @Test
  void anUnfinishedNodeBesideTheGraphDoesNotStopThePicture() throws InterruptedException {
    PreviewProgram before = preview();
    document.edit("Add", draft -> NodeAddition.value(draft, "loose", "x * y", new Point(0, 0)));
    set(new Pin("noise", "octaves"), "2");
    settle();
    assertThat(document.analysis().diagnostics()).isNotEmpty();
    assertThat(picture(preview())).isNotEqualTo(picture(before));
  }

  @Test
  void aGestureIsOneStepAndCanBeCancelled() {
    drag("0.6", "0.7").end();
    drag("0.8").cancel();
    assertThat(document.text()).contains("gain: 0.7");
    document.undo();
    assertThat(document.text()).isEqualTo(SKY);
    assertThat(document.undoLabel()).isEmpty();
  }

  @Test
  void aGestureThatIsCancelledOrChangesNothingKeepsRedo() {
    set(GAIN, "0.1");
    document.undo();
    Gesture cancelled = drag("0.6", "0.7");
    cancelled.cancel();
    cancelled.perform(() -> set(GAIN, "0.8"));
    drag("0.9", "0.5").end();
    assertThat(document.text()).isEqualTo(SKY);
    assertThat(document.undoLabel()).isEmpty();
    document.redo();
    assertThat(document.text()).contains("gain: 0.1");
  }

  @Test
  void onlyItsHolderEndsOrCancelsAGesture() {
    Gesture typing = drag("0.1");
    Gesture slider = drag("0.2");
    typing.end();
    typing.cancel();
    slider.perform(() -> set(GAIN, "0.3"));
    set(GAIN, "0.4");
    slider.cancel();
    assertThat(document.text()).as("another's edit is not taken back").contains("gain: 0.4");
    for (String step : List.of("0.3", "0.1", "0.5")) {
      document.undo();
      assertThat(document.text()).contains("gain: " + step);
    }
  }

  @Test
  void aFileWithNoLayoutOpensTidyAndUnchangedAndNothingJumpsLater() {
    GraphModel graph = document.graph();
    Map<String, Point> tidy = document.places();
    assertThat(tidy).isNotEqualTo(Placement.of(graph, Map.of()));
    assertThat(document.text()).isEqualTo(SKY);
    document.edit("Move", draft -> draft.place("output", new Point(2000, 0)));
    assertThat(Placement.of(document.graph(), Map.of()))
        .containsEntry("noise", tidy.get("noise"))
        .containsEntry("output", new Point(2000, 0));
  }

  @Test
  void aLibraryNodeCanBeEnteredButNotChanged() throws InterruptedException {
    document.navigation().enter("noise");
    settle();
    assertThat(document.trail()).map(crumb -> crumb.definition().node()).containsExactly("", "fbm");
    assertThat(document.types().checked()).containsKey(new Pin("sum", "total"));
    assertThat(document.edit("Delete", draft -> NodeRemoval.delete(draft, List.of("sum"))))
        .isFalse();
    document.navigation().leave(1);
    assertThat(document.selection().nodes()).containsExactly("noise");
  }

  @Test
  void leavingANodeBeforeItIsTidyLeavesNothingToWaitFor() throws InterruptedException {
    document.setText("Type", SKY + "node own(x: float) -> float { a = sin(x)  return a }\n");
    document.navigation().view(new DefinitionId("own", 0));
    assertThat(document.autoLayout().isOpening()).isTrue();
    document.navigation().view(DefinitionId.GRAPH);
    settle();
    assertThat(document.autoLayout().isOpening()).isFalse();
  }

  @Test
  void undoGoesBackToWhereTheEditWasMade() {
    assertThat(
            document.edit("Group", draft -> NodeExtraction.group(draft, List.of("noise"), "mine")))
        .isTrue();
    document.navigation().enter("mine");
    set(GAIN, "0.1");
    document.navigation().leave(1);
    document.undo();
    assertThat(document.graph().definition().node()).isEqualTo("mine");
    document.undo();
    assertThat(document.graph().definition()).isEqualTo(DefinitionId.GRAPH);
    assertThat(document.text()).isEqualTo(SKY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "cloudloom 9",
        "cloudloom 1\n",
        "cloudloom 1 graph g : canvas {",
        "<<<<<<< HEAD\n",
        "cloudloom 1 graph g : canvas { a = repeat i in 2 carry (",
        "cloudloom 1 graph g : canvas { a = f(1, output color = }"
      })
  void anyTextIsADocument(String text) throws InterruptedException {
    document.setText("Type", text);
    settle();
    assertThat(document.edit("Add", draft -> LoopEdits.add(draft, new Point(0, 0)))).isFalse();
    assertThat(document.text()).isEqualTo(text);
  }
}
