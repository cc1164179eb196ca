package dev.cloudloom.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.graph.edit.AnnotationEdits;
import dev.cloudloom.graph.edit.CopyPaste;
import dev.cloudloom.graph.edit.DefinitionCopier;
import dev.cloudloom.graph.edit.NameEdits;
import dev.cloudloom.graph.edit.NodeExtraction;
import dev.cloudloom.graph.edit.NodeRemoval;
import dev.cloudloom.graph.edit.ParameterEdits;
import dev.cloudloom.graph.edit.PortEdits;
import dev.cloudloom.graph.edit.SignatureEdits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits where a comment, a name or a call could be lost, or come to mean something else. */
class NothingChangedUnaskedTest {
  private static final Point SOMEWHERE = new Point(10, 20);

  @Test
  void aCommentAtTheEndOfALineMovesWithIt() {
    var sketch = new TestGraph("a = wave() // Why.\nb = blur(a)\noutput color = b");
    assertThat(sketch.after(draft -> NodeExtraction.group(draft, List.of("a"), "own")))
        .doesNotContain("Why");
    assertThat(sketch.graph.text()).contains("  a = wave() // Why.\n  return a");
  }

  @Test
  void aDeletedNodesCommentDoesNotPassToTheNext() {
    var sketch = new TestGraph("// Of a.\na = 1\nb = 2\noutput color = b");
    assertThat(sketch.after(draft -> NodeRemoval.delete(draft, List.of("a"))))
        .startsWith("// Of a.");
    assertThat(sketch.graph.node("b").origin().comment()).isEmpty();
  }

  @Test
  void commentsInsideAValueOutliveIt() {
    var sketch =
        new TestGraph(
            "param g: gradient = gradient(\n  0, #000, // Night.\n  1, #fff,\n)\na = time /* Slow. */ * 2\noutput color = a");
    assertThat(
            sketch.after(
                draft -> {
                  PortEdits.set(draft, new Pin("g", GraphNode.VALUE), "gradient(0, #123)");
                  PortEdits.setFormula(draft, "a", "time * 3");
                }))
        .startsWith("// Night.\nparam g: gradient = gradient(0, #123)\n/* Slow. */\na = time * 3");
  }

  @Test
  void aWordInACommentIsNotCode() {
    var sketch =
        new TestGraph(
            "/* Old:\n// sum = 1 */\nsum = repeat i in 3 /* carry on */ carry (t = 0.0) {}\noutput color = sum");
    assertThat(
            sketch.after(
                draft -> {
                  PortEdits.set(draft, new Pin("sum.repeat", GraphModel.LIMIT), "2");
                  AnnotationEdits.comment(draft, "sum", "New.");
                }))
        .startsWith(
            "/* Old:\n// sum = 1 */\n// New.\nsum = repeat i in 3 /* carry on */ limit 2 carry");
  }

  @Test
  void renamingReachesTexturesAndStateButNotTheirWords() {
    var sketch =
        new TestGraph(
            "nearest = 1\nadd = true\nt = texture(#123, slices: nearest, filter: nearest)\noutput color = sample(t, point)\nstate {\n  blend = add\n  depth_test = add\n}");
    assertThat(
            sketch.after(
                draft -> {
                  NameEdits.rename(draft, "nearest", "deep");
                  NameEdits.rename(draft, "add", "hidden");
                }))
        .contains(
            "texture(#123, slices: deep, filter: nearest)", "blend = add", "depth_test = hidden");
    assertThatThrownBy(() -> sketch.edit(draft -> NodeExtraction.group(draft, List.of("t"), "own")))
        .hasMessageContaining("`deep` is read where no wire goes");
  }

  @Test
  void renamingANodeLeavesAFieldOfItsNameAlone() {
    var sketch =
        new TestGraph(
            "node shape() -> float { return 1 }\nnode twice(shape: field(uv) float) -> float { return shape(uv * 2) }\n",
            "output color = twice(shape())");
    sketch.graph = sketch.graph.view(new DefinitionId("shape", 0));
    sketch.after(draft -> SignatureEdits.rename(draft, "one"));
    assertThat(sketch.graph.text()).contains("return shape(uv * 2)", "twice(one())");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "output color = 0",
        "a = wave()\nb = false ? blur() : a * 2\noutput color = b",
        "deep = 1\noutput color = sample(texture(#123, slices: deep), point)",
        "unused = repeat i in 2 carry (t = 0.0) {\n  a = t * 0.5\n  next t = false ? wave() : a\n}\noutput color = 1.0",
        "output color = pick(1)"
      })
  void thePreviewsTextHasTheFilesPicture(String members) {
    var sketch =
        new TestGraph(
            "node pick(x: vec2) -> float { return 0.25 }\nnode pick(x: float) -> float { return 0.75 }\n",
            members);
    PreviewSource live = PreviewSource.of(sketch.graph);
    assertThat(TestGraph.picture(live.text())).containsExactly(sketch.picture());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "blur = wave()\nb = blur(blur) + blur(blur, radius: 0.3)\noutput color = b",
        "cube = texture(#123, slices: 1)\nb = sample(cube, point)\noutput color = b",
        "w = wave()\nb = bake(w * 2, size: 4) * 0.5\noutput color = b",
        "b = wave()  output color = b // On one line."
      })
  void groupingKeepsThePicture(String members) {
    var sketch = new TestGraph(members);
    float[] before = sketch.picture();
    sketch.after(
        draft ->
            NodeExtraction.group(
                draft,
                sketch.graph.nodes().stream()
                    .map(GraphNode::id)
                    .filter(id -> id.matches("b(\\..*)?"))
                    .toList(),
                "own"));
    assertThat(sketch.picture()).containsExactly(before);
  }

  @Test
  void promotingKeepsArithmeticAndComments() {
    var sketch =
        new TestGraph("// Half.\nk = 0.5\noutput color = wave(at: uv * k, scale: tau / 2)");
    float[] before = sketch.picture();
    assertThat(
            sketch.after(
                draft -> {
                  ParameterEdits.promote(draft, new Pin("k", GraphNode.VALUE));
                  ParameterEdits.promote(draft, new Pin("output.color", "scale"));
                }))
        .startsWith("// Half.\nparam k: float = 0.5\nparam scale: float = tau / 2 slider 0..64");
    assertThat(sketch.picture()).containsExactly(before);
  }

  @Test
  void aPastedNodeHidesNoneThatIsInUse() {
    String caller = "node caller() -> float { return helper() }\n";
    var sketch =
        new TestGraph(
            caller + "node helper() -> float { return 0.25 }\n",
            "param k: color = #123\noutput color = wave() * caller()");
    float[] before = sketch.picture();
    String piece =
        caller
            + "node helper() -> float { return 1 }\nnode wave() -> float { return 2 }\ngraph p : canvas { param k: float = 3  a = caller() + wave() * k }";
    assertThat(sketch.after(draft -> CopyPaste.paste(draft, piece, SOMEWHERE)))
        .contains("a = caller_2() + wave_2() * k_2");
    assertThat(sketch.picture()).containsExactly(before);
  }

  @Test
  void aNodeIsNotAdoptedWhereItWouldCallAnother() {
    var sketch =
        new TestGraph(
            "node _far(a: float, b: int) -> float { return 0 }\n", "output color = blur()");
    assertThatThrownBy(
            () ->
                sketch.edit(
                    draft ->
                        DefinitionCopier.node(
                            draft, draft.graph().catalogue().named("blur").getFirst())))
        .hasMessageStartingWith("`_far` would no longer mean the same node");
  }

  @Test
  void aPieceCarriesItsNotesAndImports(@TempDir Path folder) throws IOException {
    String line =
        "import "
            + SyntaxQueries.quoted(
                Files.writeString(
                        folder.resolve("mine.cloud"),
                        "cloudloom 1 node grey() -> float { return 0.5 }")
                    .toString());
    var from =
        new TestGraph(
            line + "\n",
            "a = grey()\noutput color = a\nlayout {\n  a 100 100\n  note \"Ask.\" 90 0 50 40\n}");
    var into = new TestGraph("output color = 1");
    into.after(
        draft ->
            CopyPaste.paste(
                draft, CopyPaste.copy(from.draft(), List.of("a"), List.of(0)), SOMEWHERE));
    assertThat(into.graph.text()).contains(line, "a 20 120", "note \"Ask.\" 10 20 50 40");
  }

  @Test
  void anUnknownNodeKeepsItsPortsWhenTheirWiresAreCut() {
    var sketch = new TestGraph("a = wave()\noutput color = frob(a, 2, depth: a)");
    sketch.edit(draft -> NodeRemoval.delete(draft, List.of("a")));
    assertThat(sketch.members()).isEqualTo("output color = frob(0.0, 2, depth: 0.0)");
  }

  @Test
  void anOutputThatIsReadByNameIsDeletedLikeAnyReroute() {
    var sketch = new TestGraph("w = wave()\noutput color = w\nquery height(uv) = color");
    assertThat(sketch.after(draft -> NodeRemoval.delete(draft, List.of("output.color"))))
        .endsWith("output color = w\nquery height(uv) = w");
  }

  @Test
  void aDuplicateStaysInItsLoop() {
    var sketch =
        new TestGraph(
            "sum = repeat i in 3 carry (t = 0.0) {\n  w = wave(scale: i)\n  next t = t + w\n}\noutput color = sum");
    assertThat(
            sketch.after(
                draft -> CopyPaste.duplicate(draft, List.of("sum.w"), List.of(), SOMEWHERE)))
        .contains("\n  w_2 = wave(scale: i)\n");
  }

  @Test
  void aPlaceBeyondCountingIsBroughtIn() {
    var sketch = new TestGraph("output color = 1\nlayout { output 1e30 -1e30 }");
    assertThat(Placement.of(sketch.graph, Map.of())).containsEntry("output", new Point(1e8, -1e8));
  }
}
