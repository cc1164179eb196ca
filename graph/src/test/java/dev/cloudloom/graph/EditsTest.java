package dev.cloudloom.graph;

import static dev.cloudloom.graph.TestGraph.out;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.graph.edit.AnnotationEdits;
import dev.cloudloom.graph.edit.CopyPaste;
import dev.cloudloom.graph.edit.DeclarationEdits;
import dev.cloudloom.graph.edit.DefinitionCopier;
import dev.cloudloom.graph.edit.HeaderEdits;
import dev.cloudloom.graph.edit.LoopEdits;
import dev.cloudloom.graph.edit.NameEdits;
import dev.cloudloom.graph.edit.NodeAddition;
import dev.cloudloom.graph.edit.NodeExtraction;
import dev.cloudloom.graph.edit.NodeRemoval;
import dev.cloudloom.graph.edit.ParameterEdits;
import dev.cloudloom.graph.edit.PortEdits;
import dev.cloudloom.graph.edit.SignatureEdits;
import dev.cloudloom.graph.edit.TypeEdits;
import dev.cloudloom.graph.edit.WireEdits;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditsTest {
  private static final Pin COLOR = new Pin("output", "color");
  private static final Point SOMEWHERE = new Point(10, 20);
  private static final String LOOP =
      "sum = repeat i in 3 carry (total = 0.0) {\n  next total = total + i\n}\n";

  @Test
  void aValueChangesOnlyItsOwnCharacters() {
    var sketch = new TestGraph("a = blur( radius : (0.5) /* why */ ) // and\noutput color = a");
    String before = sketch.graph.text();
    sketch.edit(
        draft ->
            PortEdits.set(
                draft,
                new Pin("a", "radius"),
                new Constant(ValueType.Numeric.FLOAT, List.of(0.125))));
    assertThat(sketch.graph.text()).isEqualTo(before.replace("0.5", "0.125"));
  }

  @Test
  void argumentsAreAddedByNameInTheShapeOfTheCall() {
    var sketch =
        new TestGraph("a = blur(\n  radius: 0.5, // why\n)\nb = wave((uv))\noutput color = a");
    assertThat(
            sketch.after(
                draft -> {
                  WireEdits.connect(draft, out("b"), new Pin("a", "source"), "");
                  PortEdits.set(draft, new Pin("b", "scale"), "time");
                }))
        .startsWith(
            "a = blur(\n  radius: 0.5, // why\n  source: b,\n)\nb = wave((uv), scale: time)");
  }

  @Test
  void cuttingAWireKeepsTheNestedNodeWhereItWasAndNamesTheOtherArguments() {
    var sketch =
        new TestGraph(
            "// Soft.\na = blur(wave(), 0.5)\noutput color = a\nlayout {\n  a.source 7 8\n  a 1 2\n}");
    sketch.edit(draft -> PortEdits.reset(draft, List.of(new Pin("a", "source"))));
    assertThat(sketch.graph.text())
        .contains(
            "  wave = wave()\n  // Soft.\n  a = blur(radius: 0.5)\n",
            "layout {\n    wave 7 8\n    a 1 2\n  }");
  }

  @Test
  void aQueryIsAnInputOfTheOutputAndOutlivesWhatFeedsIt() {
    var sketch =
        new TestGraph("a = wave()\nb = blur()\noutput color = 1\n/// Why.\nquery height(uv) = a");
    Pin height = new Pin("output", "height");
    assertThat(sketch.graph.input(height).source()).isEqualTo(out("a"));
    assertThat(sketch.after(draft -> NameEdits.rename(draft, "a", "sea")))
        .endsWith("height(uv) = sea");
    assertThat(sketch.after(draft -> WireEdits.connect(draft, out("b"), height, "")))
        .endsWith("height(uv) = b");
    assertThat(sketch.after(draft -> NodeRemoval.delete(draft, List.of("b"))))
        .endsWith("/// Why.\nquery height(uv) = 0.0");
  }

  @Test
  void aWireThatCannotConnectSaysWhy() {
    var sketch = new TestGraph("p = uv\na = wave()\nb = blur(a)\n" + LOOP + "output color = b");
    assertThatThrownBy(
            () ->
                sketch.edit(draft -> WireEdits.connect(draft, out("p"), new Pin("a", "scale"), "")))
        .hasMessage("`scale` takes a float, not a vec2; pick components, as in `.x`");
    assertThatThrownBy(
            () ->
                sketch.edit(draft -> WireEdits.connect(draft, out("b"), new Pin("a", "scale"), "")))
        .hasMessageContaining("its own result");
    assertThatThrownBy(
            () ->
                sketch.edit(
                    draft -> WireEdits.connect(draft, new Pin("sum.repeat", "i"), COLOR, "")))
        .hasMessageContaining("only inside its loop");
    assertThat(
            sketch.after(draft -> WireEdits.connect(draft, out("p"), new Pin("a", "scale"), ".y")))
        .contains("wave(scale: p.y)");
  }

  @Test
  void aFormulasPortStaysOpenWhenItsWireIsCut() {
    var sketch = new TestGraph("x = wave()\ny = x * x + wave() - wave(scale: 2)\noutput color = y");
    sketch.edit(draft -> PortEdits.reset(draft, List.of(new Pin("y", "x"))));
    assertThat(sketch.members()).contains("y = 0.0 * 0.0 + wave()");
    assertThat(
            sketch.after(
                draft -> WireEdits.connect(draft, out("y.wave_2"), new Pin("y", "#1"), "")))
        .contains("wave_2 = wave(scale: 2)\ny = 0.0 * wave_2 + wave - wave_2");
  }

  @Test
  void aFormulaIsRewrittenAroundItsNestedNodes() {
    var sketch = new TestGraph("output color = 1 - wave(scale: 3)");
    assertThat(sketch.after(draft -> PortEdits.setFormula(draft, "output.color", "wave * wave")))
        .isEqualTo("wave = wave(scale: 3)\nexpression = wave * wave\noutput color = expression");
  }

  @Test
  void aWireCanReplaceOneComponentOfAVector() {
    var sketch = new TestGraph("t = time\noutput color = wave(at: vec2(1, 2))");
    assertThat(
            sketch.after(
                draft ->
                    WireEdits.connectComponent(draft, out("t"), new Pin("output.color", "at"), 1)))
        .endsWith("wave(at: vec2(1.0, t))");
  }

  @Test
  void aNewNodeIsSplicedIntoAWire() {
    var sketch = new TestGraph("output color = wave()");
    assertThat(
            sketch.after(
                draft ->
                    WireEdits.splice(
                        draft,
                        NodeAddition.call(
                            draft, draft.graph().catalogue().named("blur").getFirst(), SOMEWHERE),
                        new Wire(out("output.color"), COLOR))))
        .isEqualTo("blur = blur(source: wave)\nwave = wave()\noutput color = blur");
    assertThat(sketch.graph.text()).contains("    blur 10 20\n");
  }

  @Test
  void aRerouteComesAndGoesWithoutATrace() {
    var sketch = new TestGraph("s = split(time)\noutput color = s.part");
    assertThat(
            sketch.after(
                draft -> WireEdits.reroute(draft, draft.graph().wires().getFirst(), SOMEWHERE)))
        .contains("route = s.part\noutput color = route");
    assertThat(sketch.after(draft -> NodeRemoval.delete(draft, List.of("route"))))
        .isEqualTo("s = split(time)\noutput color = s.part");
  }

  @Test
  void deletingResetsWhatWasFedAndKeepsComments() {
    var sketch =
        new TestGraph(
            "/// Gone.\nparam k: float = 1\n// Stays.\na = blur(wave(scale: k)) // too\nb = min(a, k)\noutput color = b\npreset p {\n  k = 2\n}");
    assertThat(sketch.after(draft -> NodeRemoval.delete(draft, List.of("a", "k", "output"))))
        .isEqualTo(
            "wave = wave(scale: 1)\n// Stays.\n// too\n\nb = min(0.0, 1.0)\noutput color = b\npreset p {\n}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    param k: float = 1.6            | wave(scale: k)              | wave(scale: 1.6)
    k = 1.6                         | wave(scale: k)              | wave(scale: 1.6)
    param k: float = 2              | 1 / k                       | 1 / 2.0
    param k: float = -0.25          | -k - k * k                  | --0.25 - -0.25 * -0.25
    param k: float = 1 + 2          | 2 / k                       | 2 / float(1 + 2)
    param k: vec2 = 0.5             | wave(at: k)                 | wave(at: vec2(0.5))
    param k: vec2 = vec2(3, 5)      | wave(scale: k.y)            | wave(scale: 5)
    param k: vec3 = vec3(3, 5, 7)   | wave(at: k.zx)              | wave(at: vec3(3, 5, 7).zx)
    param k: color = vec4(1, 0.2, 0, 1) | k * k.g                 | #ff3300 * #ff3300.g
    param k: float = 1.6            | blur(radius: k)             | blur(radius: 1)
    param k: curve = curve(0, 1, 1, 0) | lookup(k, uv.x)          | lookup(curve(0, 1, 1, 0), uv.x)
    option k: int = 3 param p: float = k * 0.1 | p                | p
    """)
  void whatADeletedValueFedKeepsIt(String declaration, String before, String after) {
    var sketch = new TestGraph(declaration + "\nv = " + before + "\noutput color = v");
    float[] picture = sketch.picture();
    assertThat(sketch.after(draft -> NodeRemoval.delete(draft, List.of("k"))))
        .contains("v = " + after + "\n");
    // A curve that is a parameter is read from a table, which rounds differently.
    assertThat(sketch.picture()).containsExactly(picture, within(1e-6f));
  }

  @Test
  void deletingAnInputKeepsItsDefaultAndTheNodesThatFedIt() {
    var sketch =
        new TestGraph(
            "node n(x: float = 1.6) -> float {\n  return wave(scale: x)\n}\n",
            "output color = n(blur(radius: 0.3))");
    sketch.graph = sketch.graph.view(new DefinitionId("n", 0));
    assertThat(sketch.after(draft -> NodeRemoval.delete(draft, List.of("x"))))
        .isEqualTo("return wave(scale: 1.6)");
    assertThat(sketch.graph.text()).contains("blur = blur(radius: 0.3)\n  output color = n()");
  }

  @Test
  void promotingNeverDropsWhatAnInputComputes() {
    var sketch = new TestGraph("a = wave(scale: time * 3)\noutput color = a");
    assertThatThrownBy(
            () -> sketch.edit(draft -> ParameterEdits.promote(draft, new Pin("a", "scale"))))
        .hasMessageContaining("cannot hold `time * 3`");
  }

  @Test
  void renamingReachesPresetsRangesAndLayoutButNoShadowedName() {
    var sketch =
        new TestGraph(
            "option total: int = 2\nparam k: int = 1 in 0..total\n"
                + LOOP
                + "output color = sum * total\npreset p { k = 2 }\nlayout { k 1 2 }");
    sketch.edit(
        draft -> {
          NameEdits.rename(draft, "total", "größe");
          NameEdits.rename(draft, "k", "my count");
        });
    assertThat(sketch.graph.text())
        .contains(
            "param my_count: int = 1 in 0..größe",
            "next total = total + i",
            "sum * größe",
            "{ my_count = 2 }",
            "{ my_count 1 2 }");
    assertThatThrownBy(() -> sketch.edit(draft -> NameEdits.rename(draft, "sum", "uv")))
        .hasMessageContaining("built-in");
  }

  @Test
  void aMutedNodeLetsItsInputThroughAndFollowsRewiring() {
    var sketch = new TestGraph("a = wave()\nb = wave(scale: 2)\nc = blur(a)\noutput color = c");
    sketch.edit(draft -> NodeRemoval.toggleMute(draft, List.of("c")));
    assertThat(sketch.picture()).containsExactly(new TestGraph("output color = wave()").picture());
    assertThat(
            sketch.after(draft -> WireEdits.connect(draft, out("b"), new Pin("c", "source"), "")))
        .contains("c = false ? blur(b) : b");
    assertThat(sketch.after(draft -> NodeRemoval.toggleMute(draft, List.of("c"))))
        .contains("c = blur(b)\n");
  }

  @Test
  void aPromotedInputKeepsItsValueRangeAndDocumentation() {
    var sketch = new TestGraph("a = blur()\noutput color = a");
    float[] before = sketch.picture();
    assertThat(sketch.after(draft -> ParameterEdits.promote(draft, new Pin("a", "radius"))))
        .startsWith(
            "/// How far to look.\nparam radius: float = 0.1 in 0..1\n\na = blur(radius: radius)");
    assertThat(sketch.picture()).containsExactly(before);
    assertThat(
            sketch.after(
                draft -> {
                  DeclarationEdits.setRange(draft, "radius", "0..0.5");
                  DeclarationEdits.setKind(draft, "radius", Member.Parameter.Kind.INSTANCE);
                }))
        .contains("instance param radius: float = 0.1 slider 0..0.5\n");
  }

  @Test
  void aLoopIsBuiltByWiringNodesIntoIt() {
    var sketch = new TestGraph("w = wave()\nb = blur(w)\noutput color = 0");
    assertThat(
            sketch.after(
                draft -> {
                  String start = LoopEdits.add(draft, SOMEWHERE);
                  WireEdits.connect(draft, new Pin(start, "i"), new Pin("w", "scale"), "");
                  WireEdits.connect(draft, out("loop.b"), new Pin("loop", "total"), "");
                  WireEdits.connect(draft, new Pin("loop", "total"), COLOR, "");
                  LoopEdits.carry(draft, start, "done", ValueType.Numeric.BOOL);
                  WireEdits.connect(
                      draft, new Pin(start, "done"), new Pin("loop", GraphModel.UNTIL), "");
                  PortEdits.set(draft, new Pin(start, GraphModel.LIMIT), "3");
                  LoopEdits.rename(draft, "loop", "total", "last");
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
                  LoopEdits.drop(draft, "loop", "done");
                  PortEdits.reset(draft, List.of(new Pin("loop.repeat", GraphModel.LIMIT)));
                }))
        .contains("in 4 carry (last = 0.0) {")
        .doesNotContain("until");
  }

  @Test
  void groupingMakesFieldsOfTheInputsThatNeedItAndKeepsThePicture() {
    var sketch =
        new TestGraph(
            "param k: float = 0.3\nw = wave()\nr = uv.y * 0.5\nhalf = w * k\nsoft = blur(half, radius: r)\noutput color = soft + half");
    float[] before = sketch.picture();
    assertThat(
            sketch.after(
                draft -> NodeExtraction.group(draft, List.of("half", "soft", "k"), "soften")))
        .contains("soften = soften(w: w, k: k, r: r)\noutput color = soften.soft + soften.half");
    assertThat(sketch.graph.text())
        .contains(
            "node soften(\n  w: field(uv) float,\n  k: float = 0.3,\n  r: float,\n) -> (soft: float, half: float) {");
    assertThat(sketch.picture()).containsExactly(before);
  }

  @Test
  void aSelectionThatAWireLeavesAndReentersIsNotGrouped() {
    var sketch = new TestGraph("a = wave()\nb = blur(a)\nc = blur(b)\noutput color = c");
    assertThatThrownBy(
            () -> sketch.edit(draft -> NodeExtraction.group(draft, List.of("a", "c"), "n")))
        .hasMessageContaining("comes back");
  }

  @Test
  void aNodesSignatureChangesWithItsCalls() {
    var sketch =
        new TestGraph(
            "node n(x: float, y: float = 1) -> float {\n  return wave(scale: x) * y\n}\n",
            "output color = n(2, y: 3)");
    sketch.graph = sketch.graph.view(new DefinitionId("n", 0));
    sketch.after(
        draft -> {
          NameEdits.rename(draft, "y", "gain");
          NodeRemoval.delete(draft, List.of("x"));
          ParameterEdits.promote(draft, new Pin("output.result.wave", "scale"));
          SignatureEdits.addOutput(draft, "extra", ValueType.Numeric.FLOAT);
          SignatureEdits.rename(draft, "m");
        });
    assertThat(sketch.graph.text())
        .contains(
            "node m(gain: float = 1, scale: float = 8 slider 0..64) -> (result: float, extra: float) {",
            "output result = wave(scale: scale) * gain",
            "m(gain: 3)");
  }

  @Test
  void aLibraryNodeIsAdoptedWithItsPrivateHelpers() {
    var sketch = new TestGraph("output color = blur()");
    float[] before = sketch.picture();
    sketch.edit(
        draft -> DefinitionCopier.node(draft, draft.graph().catalogue().named("blur").getFirst()));
    assertThat(sketch.graph.file().nodes())
        .map(node -> node.name().text())
        .containsExactly("blur", "_far");
    assertThat(sketch.picture()).containsExactly(before);
  }

  @Test
  void aPieceGoesThroughAChatIntoAnotherGraph() {
    var from =
        new TestGraph(
            "node own(x: float) -> float {\n  return x\n}\n",
            "param k: float = 2\nw = wave()\n// Mine.\na = blur(w, radius: own(k) / 4)\noutput color = a");
    String message =
        "Try this:\r\n```cloud\r\n"
            + CopyPaste.copy(from.draft(), List.of("a"), List.of()).replace("\n", "\r\n")
            + "```\r\nNice?";
    var into = new TestGraph("a = 1\noutput color = a");
    assertThat(into.after(draft -> CopyPaste.paste(draft, message, SOMEWHERE)))
        .isEqualTo(
            "param k: float = 2\n\na = 1\n// Mine.\na_2 = blur(radius: own(k) / 4)\noutput color = a");
    assertThat(from.after(draft -> CopyPaste.paste(draft, message, SOMEWHERE)))
        .contains("a_2 = blur(w, radius: own(k) / 4)")
        .containsOnlyOnce("param");
    assertThat(from.graph.file().nodes()).hasSize(1);
    assertThat(into.after(draft -> CopyPaste.paste(draft, "bare = wave()", SOMEWHERE)))
        .contains("bare = wave()");
    assertThatThrownBy(() -> into.edit(draft -> CopyPaste.paste(draft, "Hello!", SOMEWHERE)))
        .hasMessage("The clipboard holds no nodes");
  }

  @Test
  void framesNotesAndCommentsHoldAnyText() {
    var sketch = new TestGraph("a = wave()\noutput color = a");
    sketch.edit(
        draft -> {
          AnnotationEdits.add(draft, false, "x", new Box(0, 0, 9, 9));
          AnnotationEdits.add(draft, true, "say \"*/\"\n\\", new Box(1, 2, 3, 4));
          AnnotationEdits.remove(draft, List.of(0));
          AnnotationEdits.comment(draft, "a", "two\nlines");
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
        new TestGraph(
            "/// How much.\nparam a: float = 1\nparam b: float = 2\noutput color = a * b");
    assertThat(sketch.after(draft -> DeclarationEdits.setGroup(draft, "a", "Look")))
        .isEqualTo(
            "param b: float = 2\ngroup \"Look\" {\n  /// How much.\n  param a: float = 1\n}\noutput color = a * b");
    assertThat(sketch.after(draft -> DeclarationEdits.setGroup(draft, "b", "Look")))
        .startsWith(
            "group \"Look\" {\n  /// How much.\n  param a: float = 1\n  param b: float = 2\n}");
    sketch.edit(draft -> DeclarationEdits.setGroup(draft, "a", ""));
    assertThat(sketch.after(draft -> DeclarationEdits.setGroup(draft, "b", "")))
        .isEqualTo("/// How much.\nparam a: float = 1\nparam b: float = 2\noutput color = a * b");
  }

  @Test
  void anInputBecomesADocumentedFieldAndBack() {
    var sketch =
        new TestGraph("node own(x: float = 1) -> float {\n  return x\n}\n", "output color = own()");
    sketch.graph = sketch.graph.view(new DefinitionId("own", 0));
    sketch.after(draft -> DeclarationEdits.setField(draft, "x", List.of("uv", "index")));
    assertThat(sketch.graph.text()).contains("own(x: field(uv, index) float = 1)");
    sketch.after(
        draft -> {
          DeclarationEdits.setField(draft, "x", List.of());
          AnnotationEdits.comment(draft, "x", "The source.");
        });
    InputPort.Contract input = sketch.graph.node("x").inputs().getFirst().contract();
    assertThat(input.field()).isEmpty();
    assertThat(input.doc()).isEqualTo("The source.");
  }

  @Test
  void aGraphGetsAKindADescriptionAndImports() {
    var sketch = new TestGraph("output color = 1");
    sketch.edit(
        draft -> {
          HeaderEdits.describe(draft, "First.\n\nSecond.");
          HeaderEdits.setKind(draft, Kind.SKY);
          HeaderEdits.addImport(draft, "a.cloud");
          HeaderEdits.addImport(draft, "../b.cloud");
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
          HeaderEdits.removeImport(draft, "../b.cloud");
          HeaderEdits.removeImport(draft, "a.cloud");
        });
    assertThat(sketch.graph.text()).startsWith("cloudloom 1\n\n/// First.");
  }

  @Test
  void aTextWithASyntaxErrorIsNotEdited() {
    assertThatThrownBy(new TestGraph("a = (")::draft)
        .hasMessageStartingWith("Fix the text first. It has an error on line");
  }

  @Test
  void aParameterChangesItsTypeWithItsValues() {
    var sketch =
        new TestGraph("param k: float = 0.4 slider 0..0.5\noutput color = k\npreset p { k = 1 }");
    assertThat(sketch.after(draft -> TypeEdits.declared(draft, "k", "vec3")))
        .contains("k: vec3 = vec3(0.4) slider 0..0.5", "k = vec3(1)");
    assertThat(sketch.after(draft -> TypeEdits.declared(draft, "k", "color")))
        .contains("k: color = #666666\n", "k = #ffffff");
    assertThat(sketch.after(draft -> TypeEdits.declared(draft, "k", "int")))
        .contains("k: int = 0\n", "k = 1");
  }

  @Test
  void aTypeVariableComesAndGoesWithItsUses() {
    var sketch =
        new TestGraph("node own(x: float = 1) -> float {\n  return x\n}\n", "output color = own()");
    String before = sketch.graph.text();
    sketch.graph = sketch.graph.view(new DefinitionId("own", 0));
    for (String type : List.of("T", "float")) {
      sketch.after(
          draft -> {
            TypeEdits.declared(draft, "x", type);
            TypeEdits.output(draft, GraphModel.RESULT, type);
          });
      assertThat(sketch.graph.text())
          .isEqualTo(
              type.equals("T")
                  ? before.replace("(x: float = 1) -> float", "<T: float>(x: T = 1) -> T")
                  : before);
    }
  }
}
