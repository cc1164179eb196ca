package dev.cloudloom.editor.inspector;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.inspector.InspectorModel.Field;
import dev.cloudloom.editor.inspector.InspectorModel.Section;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.graph.Constant;
import dev.cloudloom.graph.InputPort;
import dev.cloudloom.graph.edit.ValueBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sections for a graph's {@code preview} and {@code state} blocks. */
record BlockSections(Document document) {
  private Consumer<String> entry(ValueBlock block, String name) {
    return text -> document.editRoot("Change value", draft -> block.set(draft, Map.of(name, text)));
  }

  Section scene(Kind kind) {
    Map<String, Expression> written = ValueBlock.PREVIEW.values(document.root());
    List<Field> fields = new ArrayList<>();
    var size =
        new Constant(
            ValueType.of(Type.VEC2),
            List.of((double) Preview.DEFAULT.width(), (double) Preview.DEFAULT.height()));
    fields.add(
        field(
            ValueBlock.PREVIEW,
            written,
            "size",
            "The picture's size, in pixels.",
            size.type(),
            new FieldValue.Numbers(size, null, false)));
    if (kind == Kind.SURFACE) {
      fields.add(
          choice(
              ValueBlock.PREVIEW,
              "mesh",
              "A cube around the camera, or a level square.",
              Preview.DEFAULT.mesh()));
    }
    Scene.defaults(kind)
        .values()
        .forEach(
            (parameter, setting) -> {
              ValueType type = ValueType.Resource.TEXTURE2D;
              FieldValue usual = new FieldValue.File("texture", "", Map.of());
              if (setting instanceof Literal literal) {
                var constant =
                    new Constant(
                        new ValueType.Numeric(
                            literal.type(), parameter.role() == Parameter.Role.COLOR),
                        IntStream.range(0, literal.type().components())
                            .mapToObj(literal::number)
                            .toList());
                type = constant.type();
                usual = new FieldValue.Numbers(constant, null, false);
              }
              fields.add(
                  field(
                      ValueBlock.PREVIEW, written, parameter.name(), parameter.doc(), type, usual));
            });
    return new Section("scene", "Preview scene", "", false, true, fields);
  }

  Section state() {
    Map<String, Expression> written = ValueBlock.STATE.values(document.root());
    RenderState usual = RenderState.DEFAULT;
    return new Section(
        "state",
        "Render state",
        "",
        false,
        true,
        List.of(
            choice(
                ValueBlock.STATE,
                "blend",
                "How an engine mixes the picture with what is behind it.",
                usual.blend()),
            choice(ValueBlock.STATE, "cull", "Which faces of a mesh are left out.", usual.cull()),
            field(
                ValueBlock.STATE,
                written,
                "depth_test",
                "Whether nearer things hide it.",
                ValueType.Numeric.BOOL,
                truth(usual.depthTest())),
            field(
                ValueBlock.STATE,
                written,
                "depth_write",
                "Whether it hides farther things.",
                ValueType.Numeric.BOOL,
                truth(usual.depthWrite()))));
  }

  private static FieldValue truth(boolean holds) {
    return new FieldValue.Numbers(
        new Constant(ValueType.Numeric.BOOL, List.of(holds ? 1.0 : 0.0)), null, false);
  }

  private Field field(
      ValueBlock block,
      Map<String, Expression> written,
      String name,
      String doc,
      ValueType type,
      FieldValue usual) {
    Expression value = written.get(name);
    return new Field(
        name,
        doc,
        value == null ? usual : FieldValue.of(value, InputPort.Contract.of(doc, type)),
        value != null,
        type == ValueType.Resource.TEXTURE2D,
        entry(block, name));
  }

  private Field choice(ValueBlock block, String name, String doc, Enum<?> usual) {
    Function<Enum<?>, String> word = each -> each.name().toLowerCase(Locale.ROOT);
    Expression value = block.values(document.root()).get(name);
    List<String> words =
        Stream.<Enum<?>>of(usual.getDeclaringClass().getEnumConstants()).map(word).toList();
    return new Field(
        name,
        doc,
        new FieldValue.Choice(value == null ? word.apply(usual) : value.span().text(), words),
        value != null,
        false,
        entry(block, name));
  }
}
