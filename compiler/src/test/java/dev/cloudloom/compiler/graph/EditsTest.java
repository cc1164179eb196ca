package dev.cloudloom.compiler.graph;

import static dev.cloudloom.compiler.graph.Sketch.out;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.edit.Adding;
import dev.cloudloom.compiler.graph.edit.Adopting;
import dev.cloudloom.compiler.graph.edit.Annotating;
import dev.cloudloom.compiler.graph.edit.Declarations;
import dev.cloudloom.compiler.graph.edit.Grouping;
import dev.cloudloom.compiler.graph.edit.Heading;
import dev.cloudloom.compiler.graph.edit.Loops;
import dev.cloudloom.compiler.graph.edit.Naming;
import dev.cloudloom.compiler.graph.edit.Parameters;
import dev.cloudloom.compiler.graph.edit.Pieces;
import dev.cloudloom.compiler.graph.edit.Ports;
import dev.cloudloom.compiler.graph.edit.Removing;
import dev.cloudloom.compiler.graph.edit.Retyping;
import dev.cloudloom.compiler.graph.edit.Signatures;
import dev.cloudloom.compiler.graph.edit.Wiring;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.grammar.syntax.Member;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditsTest {
  private static final Pin COLOR = new Pin("output", "color");
  private static final Point SOMEWHERE = new Point(10, 20);
  private static final String LOOP =
      "sum = repeat i in 3 carry (total = 0.0) {\n  next total = total + i\n}\n";

  @Test
  void aValueChangesOnlyItsOwnCharacters() {
    var sketch = new Sketch("a = blur( radius : (0.5) /* why */ ) // and\noutput color = a");
    String before = sketch.graph.text();
    sketch.edit(
        draft ->
            Ports.set(
                draft,
                new Pin("a", "radius"),
                new Constant(ValueType.Numeric.FLOAT, List.of(0.125))));
    assertThat(sketch.graph.text()).isEqualTo(before.replace("0.5", "0.125"));
  }

  @Test
  void argumentsAreAddedByNameInTheShapeOfTheCall() {
    var sketch =
        new Sketch("a = blur(\n  radius: 0.5, // why\n)\nb = wave((uv))\noutput color = a");
    assertThat(
            sketch.after(
                draft -> {
                  Wiring.connect(draft, out("b"), new Pin("a", "source"), "");
                  Ports.set(draft, new Pin("b", "scale"), "time");
                }))
        .startsWith(
            "a = blur(\n  radius: 0.5, // why\n  source: b,\n)\nb = wave((uv), scale: time)");
  }

  @Test
  void cuttingAWireKeepsTheNestedNodeWhereItWasAndNamesTheOtherArguments() {
    var sketch =
        new Sketch(
            "// Soft.\na = blur(wave(), 0.5)\noutput color = a\nlayout {\n  a.source 7 8\n  a 1 2\n}");
    sketch.edit(draft -> Ports.reset(draft, List.of(new Pin("a", "source"))));
    assertThat(sketch.graph.text())
        .contains(
            "  wave = wave()\n  // Soft.\n  a = blur(radius: 0.5)\n",
            "layout {\n    wave 7 8\n    a 1 2\n  }");
  }

  @Test
  void aQueryIsAnInputOfTheOutputAndOutlivesWhatFeedsIt() {
    var sketch =
        new Sketch("a = wave()\nb = blur()\noutput color = 1\n/// Why.\nquery height(uv) = a");
    Pin height = new Pin("output", "height");
    assertThat(sketch.graph.input(height).source()).isEqualTo(out("a"));
    assertThat(sketch.after(draft -> Naming.rename(draft, "a", "sea")))
        .endsWith("height(uv) = sea");
    assertThat(sketch.after(draft -> Wiring.connect(draft, out("b"), height, "")))
        .endsWith("height(uv) = b");
    assertThat(sketch.after(draft -> Removing.delete(draft, List.of("b"))))
        .endsWith("/// Why.\nquery height(uv) = 0.0");
  }

  @Test
  void aWireThatCannotConnectSaysWhy() {
    var sketch = new Sketch("p = uv\na = wave()\nb = blur(a)\n" + LOOP + "output color = b");
    assertThatThrownBy(
            () -> sketch.edit(draft -> Wiring.connect(draft, out("p"), new Pin("a", "scale"), "")))
        .hasMessage("`scale` takes a float, not a vec2; pick components, as in `.x`");
    assertThatThrownBy(
            () -> sketch.edit(draft -> Wiring.connect(draft, out("b"), new Pin("a", "scale"), "")))
        .hasMessageContaining("its own result");
    assertThatThrownBy(
            () ->
                sketch.edit(draft -> Wiring.connect(draft, new Pin("sum.repeat", "i"), COLOR, "")))
        .hasMessageContaining("only inside its loop");
    assertThat(sketch.after(draft -> Wiring.connect(draft, out("p"), new Pin("a", "scale"), ".y")))
        .contains("wave(scale: p.y)");
  }

  @Test
  void aFormulasPortStaysOpenWhenItsWireIsCut() {
    var sketch = new Sketch("x = wave()\ny = x * x + wave() - wave(scale: 2)\noutput color = y");
    sketch.edit(draft -> Ports.reset(draft, List.of(new Pin("y", "x"))));
    assertThat(sketch.members()).contains("y = 0.0 * 0.0 + wave()");
    assertThat(
            sketch.after(draft -> Wiring.connect(draft, out("y.wave_2"), new Pin("y", "#1"), "")))
        .contains("wave_2 = wave(scale: 2)\ny = 0.0 * wave_2 + wave - wave_2");
  }

  @Test
  void aFormulaIsRewrittenAroundItsNestedNodes() {
    var sketch = new Sketch("output color = 1 - wave(scale: 3)");
    assertThat(sketch.after(draft -> Ports.setFormula(draft, "output.color", "wave * wave")))
        .isEqualTo("wave = wave(scale: 3)\nexpression = wave * wave\noutput color = expression");
  }

  @Test
  void aWireCanReplaceOneComponentOfAVector() {
    var sketch = new Sketch("t = time\noutput color = wave(at: vec2(1, 2))");
    assertThat(
            sketch.after(
                draft ->
                    Wiring.connectComponent(draft, out("t"), new Pin("output.color", "at"), 1)))
        .endsWith("wave(at: vec2(1.0, t))");
  }

  @Test
  void aNewNodeIsSplicedIntoAWire() {
    var sketch = new Sketch("output color = wave()");
    assertThat(
            sketch.after(
                draft ->
                    Wiring.splice(
                        draft,
                        Adding.call(
                            draft, draft.graph().catalogue().named("blur").getFirst(), SOMEWHERE),
                        new Wire(out("output.color"), COLOR))))
        .isEqualTo("blur = blur(source: wave)\nwave = wave()\noutput color = blur");
    assertThat(sketch.graph.text()).contains("    blur 10 20\n");
  }

  @Test
  void aRerouteComesAndGoesWithoutATrace() {
    var sketch = new Sketch("s = split(time)\noutput color = s.part");
    assertThat(
            sketch.after(
                draft -> Wiring.reroute(draft, draft.graph().wires().getFirst(), SOMEWHERE)))
        .contains("route = s.part\noutput color = route");
    assertThat(sketch.after(draft -> Removing.delete(draft, List.of("route"))))
        .isEqualTo("s = split(time)\noutput color = s.part");
  }

  @Test
  void deletingResetsWhatWasFedAndKeepsComments() {
    var sketch =
        new Sketch(
            "/// Gone.\nparam k: float = 1\n// Stays.\na = blur(wave(scale: k)) // too\nb = min(a, k)\noutput color = b\npreset p {\n  k = 2\n}");
    assertThat(sketch.after(draft -> Removing.delete(draft, List.of("a", "k", "output"))))
        .isEqualTo(
            "wave = wave()\n// Stays.\n// too\n\nb = min(0.0, 0.0)\noutput color = b\npreset p {\n}");
  }

  @Test
  void renamingReachesPresetsRangesAndLayoutButNoShadowedName() {
    var sketch =
        new Sketch(
            "option total: int = 2\nparam k: int = 1 in 0..total\n"
                + LOOP
                + "output color = sum * total\npreset p { k = 2 }\nlayout { k 1 2 }");
    sketch.edit(
        draft -> {
          Naming.rename(draft, "total", "größe");
          Naming.rename(draft, "k", "my count");
        });
    assertThat(sketch.graph.text())
        .contains(
            "param my_count: int = 1 in 0..größe",
            "next total = total + i",
            "sum * größe",
            "{ my_count = 2 }",
            "{ my_count 1 2 }");
    assertThatThrownBy(() -> sketch.edit(draft -> Naming.rename(draft, "sum", "uv")))
        .hasMessageContaining("built-in");
  }

  @Test
  void aMutedNodeLetsItsInputThroughAndFollowsRewiring() {
    var sketch = new Sketch("a = wave()\nb = wave(scale: 2)\nc = blur(a)\noutput color = c");
    sketch.edit(draft -> Removing.toggleMute(draft, List.of("c")));
    assertThat(sketch.picture()).containsExactly(new Sketch("output color = wave()").picture());
    assertThat(sketch.after(draft -> Wiring.connect(draft, out("b"), new Pin("c", "source"), "")))
        .contains("c = false ? blur(b) : b");
    assertThat(sketch.after(draft -> Removing.toggleMute(draft, List.of("c"))))
        .contains("c = blur(b)\n");
  }

  @Test
  void aPromotedInputKeepsItsValueRangeAndDocumentation() {
    var sketch = new Sketch("a = blur()\noutput color = a");
    float[] before = sketch.picture();
    assertThat(sketch.after(draft -> Parameters.promote(draft, new Pin("a", "radius"))))
        .startsWith(
            "/// How far to look.\nparam radius: float = 0.1 in 0..1\n\na = blur(radius: radius)");
    assertThat(sketch.picture()).containsExactly(before);
    assertThat(
            sketch.after(
                draft -> {
                  Declarations.setRange(draft, "radius", "0..0.5");
                  Declarations.setKind(draft, "radius", Member.Parameter.Kind.INSTANCE);
                }))
        .contains("instance param radius: float = 0.1 slider 0..0.5\n");
  }

  @Test
  void aLoopIsBuiltByWiringNodesIntoIt() {
    var sketch = new Sketch("w = wave()\nb = blur(w)\noutput color = 0");
    assertThat(
            sketch.after(
                draft -> {
                  String start = Loops.add(draft, SOMEWHERE);
                  Wiring.connect(draft, new Pin(start, "i"), new Pin("w", "scale"), "");
                  Wiring.connect(draft, out("loop.b"), new Pin("loop", "total"), "");
                  Wiring.connect(draft, new Pin("loop", "total"), COLOR, "");
                  Loops.carry(draft, start, "done", ValueType.Numeric.BOOL);
                  Wiring.connect(
                      draft, new Pin(start, "done"), new Pin("loop", GraphModel.UNTIL), "");
                  Ports.set(draft, new Pin(start, GraphModel.LIMIT), "3");
                  Loops.rename(draft, "loop", "total", "last");
                }))
        .isEqualTo(
            """
        loop = repeat i in 4 limit 3 carry (last = 0.0, done = false) {
          w = wave(scale: i)
          b = blur(w)
          next last = b
          until done
        }
        output color = loop.last""");
    assertThat(
            sketch.after(
                draft -> {
                  Loops.drop(draft, "loop", "done");
                  Ports.reset(draft, List.of(new Pin("loop.repeat", GraphModel.LIMIT)));
                }))
        .contains("in 4 carry (last = 0.0) {")
        .doesNotContain("until");
  }

  @Test
  void groupingMakesFieldsOfTheInputsThatNeedItAndKeepsThePicture() {
    var sketch =
        new Sketch(
            "param k: float = 0.3\nw = wave()\nr = uv.y * 0.5\nhalf = w * k\nsoft = blur(half, radius: r)\noutput color = soft + half");
    float[] before = sketch.picture();
    assertThat(sketch.after(draft -> Grouping.group(draft, List.of("half", "soft", "k"), "soften")))
        .contains("soften = soften(w: w, k: k, r: r)\noutput color = soften.soft + soften.half");
    assertThat(sketch.graph.text())
        .contains(
            "node soften(\n  w: field(uv) float,\n  k: float = 0.3,\n  r: float,\n) -> (soft: float, half: float) {");
    assertThat(sketch.picture()).containsExactly(before);
  }

  @Test
  void aSelectionThatAWireLeavesAndReentersIsNotGrouped() {
    var sketch = new Sketch("a = wave()\nb = blur(a)\nc = blur(b)\noutput color = c");
    assertThatThrownBy(() -> sketch.edit(draft -> Grouping.group(draft, List.of("a", "c"), "n")))
        .hasMessageContaining("comes back");
  }

  @Test
  void aNodesSignatureChangesWithItsCalls() {
    var sketch =
        new Sketch(
            "node n(x: float, y: float = 1) -> float {\n  return wave(scale: x) * y\n}\n",
            "output color = n(2, y: 3)");
    sketch.graph = sketch.graph.view(new Definition("n", 0));
    sketch.after(
        draft -> {
          Naming.rename(draft, "y", "gain");
          Removing.delete(draft, List.of("x"));
          Parameters.promote(draft, new Pin("output.result.wave", "scale"));
          Signatures.addOutput(draft, "extra", ValueType.Numeric.FLOAT);
          Signatures.rename(draft, "m");
        });
    assertThat(sketch.graph.text())
        .contains(
            "node m(gain: float = 1, scale: float = 8 slider 0..64) -> (result: float, extra: float) {",
            "output result = wave(scale: scale) * gain",
            "m(gain: 3)");
  }

  @Test
  void aLibraryNodeIsAdoptedWithItsPrivateHelpers() {
    var sketch = new Sketch("output color = blur()");
    float[] before = sketch.picture();
    sketch.edit(draft -> Adopting.node(draft, draft.graph().catalogue().named("blur").getFirst()));
    assertThat(sketch.graph.file().nodes())
        .map(node -> node.name().text())
        .containsExactly("blur", "_far");
    assertThat(sketch.picture()).containsExactly(before);
  }

  @Test
  void aPieceGoesThroughAChatIntoAnotherGraph() {
    var from =
        new Sketch(
            "node own(x: float) -> float {\n  return x\n}\n",
            "param k: float = 2\nw = wave()\n// Mine.\na = blur(w, radius: own(k) / 4)\noutput color = a");
    String message =
        "Try this:\r\n```cloud\r\n"
            + Pieces.copy(from.draft(), List.of("a"), List.of()).replace("\n", "\r\n")
            + "```\r\nNice?";
    var into = new Sketch("a = 1\noutput color = a");
    assertThat(into.after(draft -> Pieces.paste(draft, message, SOMEWHERE)))
        .isEqualTo(
            "param k: float = 2\n\na = 1\n// Mine.\na_2 = blur(radius: own(k) / 4)\noutput color = a");
    assertThat(from.after(draft -> Pieces.paste(draft, message, SOMEWHERE)))
        .contains("a_2 = blur(w, radius: own(k) / 4)")
        .containsOnlyOnce("param");
    assertThat(from.graph.file().nodes()).hasSize(1);
    assertThat(into.after(draft -> Pieces.paste(draft, "bare = wave()", SOMEWHERE)))
        .contains("bare = wave()");
    assertThatThrownBy(() -> into.edit(draft -> Pieces.paste(draft, "Hello!", SOMEWHERE)))
        .hasMessage("The clipboard holds no nodes");
  }

  @Test
  void framesNotesAndCommentsHoldAnyText() {
    var sketch = new Sketch("a = wave()\noutput color = a");
    sketch.edit(
        draft -> {
          Annotating.add(draft, false, "x", new Box(0, 0, 9, 9));
          Annotating.add(draft, true, "say \"*/\"\n\\", new Box(1, 2, 3, 4));
          Annotating.remove(draft, List.of(0));
          Annotating.comment(draft, "a", "two\nlines");
        });
    assertThat(sketch.graph.frames())
        .singleElement()
        .extracting(Member.Layout.Frame::title)
        .isEqualTo("say \"*/\" \\");
    assertThat(sketch.graph.node("a").origin().comment()).isEqualTo("two lines");
  }

  @Test
  void aParameterMovesBetweenGroupsWithItsDocumentation() {
    var sketch =
        new Sketch("/// How much.\nparam a: float = 1\nparam b: float = 2\noutput color = a * b");
    assertThat(sketch.after(draft -> Declarations.setGroup(draft, "a", "Look")))
        .isEqualTo(
            "param b: float = 2\ngroup \"Look\" {\n  /// How much.\n  param a: float = 1\n}\noutput color = a * b");
    assertThat(sketch.after(draft -> Declarations.setGroup(draft, "b", "Look")))
        .startsWith(
            "group \"Look\" {\n  /// How much.\n  param a: float = 1\n  param b: float = 2\n}");
    sketch.edit(draft -> Declarations.setGroup(draft, "a", ""));
    assertThat(sketch.after(draft -> Declarations.setGroup(draft, "b", "")))
        .isEqualTo("/// How much.\nparam a: float = 1\nparam b: float = 2\noutput color = a * b");
  }

  @Test
  void anInputBecomesADocumentedFieldAndBack() {
    var sketch =
        new Sketch("node own(x: float = 1) -> float {\n  return x\n}\n", "output color = own()");
    sketch.graph = sketch.graph.view(new Definition("own", 0));
    sketch.after(draft -> Declarations.setField(draft, "x", List.of("uv", "index")));
    assertThat(sketch.graph.text()).contains("own(x: field(uv, index) float = 1)");
    sketch.after(
        draft -> {
          Declarations.setField(draft, "x", List.of());
          Annotating.comment(draft, "x", "The source.");
        });
    Input.Contract input = sketch.graph.node("x").inputs().getFirst().contract();
    assertThat(input.field()).isEmpty();
    assertThat(input.doc()).isEqualTo("The source.");
  }

  @Test
  void aGraphGetsAKindADescriptionAndImports() {
    var sketch = new Sketch("output color = 1");
    sketch.edit(
        draft -> {
          Heading.describe(draft, "First.\n\nSecond.");
          Heading.setKind(draft, Kind.SKY);
          Heading.addImport(draft, "a.cloud");
          Heading.addImport(draft, "../b.cloud");
        });
    assertThat(sketch.graph.text())
        .startsWith(
            """
            cloudloom 1

            import "a.cloud"
            import "../b.cloud"

            /// First.
            ///
            /// Second.
            graph g : sky {
            """);
    sketch.edit(
        draft -> {
          Heading.removeImport(draft, "../b.cloud");
          Heading.removeImport(draft, "a.cloud");
        });
    assertThat(sketch.graph.text()).startsWith("cloudloom 1\n\n/// First.");
  }

  @Test
  void aTextWithASyntaxErrorIsNotEdited() {
    assertThatThrownBy(new Sketch("a = (")::draft)
        .hasMessageStartingWith("Fix the text first. It has an error on line");
  }

  @Test
  void aParameterChangesItsTypeWithItsValues() {
    var sketch =
        new Sketch("param k: float = 0.4 slider 0..0.5\noutput color = k\npreset p { k = 1 }");
    assertThat(sketch.after(draft -> Retyping.declared(draft, "k", "vec3")))
        .contains("k: vec3 = vec3(0.4) slider 0..0.5", "k = vec3(1)");
    assertThat(sketch.after(draft -> Retyping.declared(draft, "k", "color")))
        .contains("k: color = #666666\n", "k = #ffffff");
    assertThat(sketch.after(draft -> Retyping.declared(draft, "k", "int")))
        .contains("k: int = 0\n", "k = 1");
  }

  @Test
  void aTypeVariableComesAndGoesWithItsUses() {
    var sketch =
        new Sketch("node own(x: float = 1) -> float {\n  return x\n}\n", "output color = own()");
    String before = sketch.graph.text();
    sketch.graph = sketch.graph.view(new Definition("own", 0));
    for (String type : List.of("T", "float")) {
      sketch.after(
          draft -> {
            Retyping.declared(draft, "x", type);
            Retyping.output(draft, GraphModel.RESULT, type);
          });
      assertThat(sketch.graph.text())
          .isEqualTo(
              type.equals("T")
                  ? before.replace("(x: float = 1) -> float", "<T: float>(x: T = 1) -> T")
                  : before);
    }
  }
}
