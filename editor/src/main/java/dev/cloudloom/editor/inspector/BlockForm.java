package dev.cloudloom.editor.inspector;

import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.Constant;
import dev.cloudloom.compiler.graph.Input;
import dev.cloudloom.compiler.graph.edit.Blocks;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.inspector.Form.Field;
import dev.cloudloom.editor.inspector.Form.Section;
import dev.cloudloom.grammar.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sections for a graph's {@code preview} and {@code state} blocks. */
record BlockForm(Document document) {
  Consumer<String> entry(Blocks block, String name) {
    return text -> document.editRoot(Form.EDIT, draft -> block.set(draft, Map.of(name, text)));
  }

  Section scene(Kind kind) {
    Map<String, Expression> written = Blocks.PREVIEW.values(document.root());
    List<Field> fields = new ArrayList<>();
    var size =
        new Constant(
            ValueType.of(Type.VEC2),
            List.of((double) Preview.DEFAULT.width(), (double) Preview.DEFAULT.height()));
    fields.add(
        field(
            Blocks.PREVIEW,
            written,
            "size",
            "The picture's size, in pixels.",
            size.type(),
            new Content.Numbers(size, null, false)));
    if (kind == Kind.SURFACE) {
      fields.add(
          choice(
              Blocks.PREVIEW,
              "mesh",
              "A cube around the camera, or a level square.",
              Preview.DEFAULT.mesh()));
    }
    Scene.defaults(kind)
        .values()
        .forEach(
            (parameter, setting) -> {
              ValueType type = ValueType.Resource.TEXTURE2D;
              Content usual = new Content.File("texture", "", Map.of());
              if (setting instanceof Literal literal) {
                var constant =
                    new Constant(
                        new ValueType.Numeric(
                            literal.type(), parameter.role() == Parameter.Role.COLOR),
                        IntStream.range(0, literal.type().components())
                            .mapToObj(literal::number)
                            .toList());
                type = constant.type();
                usual = new Content.Numbers(constant, null, false);
              }
              fields.add(
                  field(Blocks.PREVIEW, written, parameter.name(), parameter.doc(), type, usual));
            });
    return new Section("scene", "Preview scene", "", false, true, fields);
  }

  Section state() {
    Map<String, Expression> written = Blocks.STATE.values(document.root());
    RenderState usual = RenderState.DEFAULT;
    return new Section(
        "state",
        "Render state",
        "",
        false,
        true,
        List.of(
            choice(
                Blocks.STATE,
                "blend",
                "How an engine mixes the picture with what is behind it.",
                usual.blend()),
            choice(Blocks.STATE, "cull", "Which faces of a mesh are left out.", usual.cull()),
            field(
                Blocks.STATE,
                written,
                "depth_test",
                "Whether nearer things hide it.",
                ValueType.Numeric.BOOL,
                truth(usual.depthTest())),
            field(
                Blocks.STATE,
                written,
                "depth_write",
                "Whether it hides farther things.",
                ValueType.Numeric.BOOL,
                truth(usual.depthWrite()))));
  }

  private static Content truth(boolean holds) {
    return new Content.Numbers(
        new Constant(ValueType.Numeric.BOOL, List.of(holds ? 1.0 : 0.0)), null, false);
  }

  private Field field(
      Blocks block,
      Map<String, Expression> written,
      String name,
      String doc,
      ValueType type,
      Content usual) {
    Expression value = written.get(name);
    return new Field(
        name,
        doc,
        value == null ? usual : Content.of(value, Input.Contract.of(doc, type)),
        value != null,
        type == ValueType.Resource.TEXTURE2D,
        entry(block, name));
  }

  private Field choice(Blocks block, String name, String doc, Enum<?> usual) {
    Function<Enum<?>, String> word = each -> each.name().toLowerCase(Locale.ROOT);
    Expression value = block.values(document.root()).get(name);
    List<String> words =
        Stream.<Enum<?>>of(usual.getDeclaringClass().getEnumConstants()).map(word).toList();
    return new Field(
        name,
        doc,
        new Content.Choice(value == null ? word.apply(usual) : value.span().text(), words),
        value != null,
        false,
        entry(block, name));
  }
}
