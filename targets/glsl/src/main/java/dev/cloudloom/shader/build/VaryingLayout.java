package dev.cloudloom.shader.build;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.shader.NameHints;
import dev.cloudloom.shader.StagedProgram;
import dev.cloudloom.shader.tree.ShaderDefinition.FlatVarying;
import dev.cloudloom.shader.tree.ShaderExpression;
import dev.cloudloom.shader.tree.ShaderExpression.Global;
import dev.cloudloom.shader.tree.ShaderStatement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** How the values that the vertex stage computes are written to varyings, and read from them. */
final class VaryingLayout {
  private final Map<Global, List<Value>> contents = new LinkedHashMap<>();
  private final Map<Value, ShaderExpression> places = new HashMap<>();
  private final List<FlatVarying> definitions = new ArrayList<>();

  VaryingLayout(List<List<Value>> varyings, GlobalNames globals) {
    for (List<Value> values : varyings) {
      if (values.size() == 1) {
        Value value = values.getFirst();
        Global varying = new Global(globals.fresh("v_" + NameHints.of(value)), value.type());
        places.put(value, varying);
        define(varying, values, "");
      } else {
        pack(values, globals.fresh("v_frame"));
      }
    }
  }

  /** Several values in the components of one vector. */
  private void pack(List<Value> values, String name) {
    Scalar scalar = values.getFirst().type().scalar();
    Global varying = new Global(name, scalar.times(StagedProgram.width(values)));
    StringJoiner doc = new StringJoiner(", ");
    int start = 0;
    for (Value value : values) {
      int end = start + value.type().length();
      List<Integer> components = IntStream.range(start, end).boxed().toList();
      places.put(value, new ShaderExpression.Swizzle(varying, components, false, null));
      doc.add("xyzw".substring(start, end) + ": " + NameHints.of(value));
      start = end;
    }
    define(varying, values, doc.toString());
  }

  private void define(Global varying, List<Value> values, String doc) {
    contents.put(varying, values);
    definitions.add(new FlatVarying(varying.name(), varying.type(), doc));
  }

  List<FlatVarying> definitions() {
    return definitions;
  }

  /** Where the fragment stage reads each value that it is given. */
  Map<Value, ShaderExpression> places() {
    return places;
  }

  /** Builds the vertex stage, which computes all the values and assigns them. */
  void assign(BlockBuilder vertex) {
    Map<Global, List<Value>> vectors = new LinkedHashMap<>();
    contents.forEach(
        (varying, values) -> {
          if (varying.type() instanceof Type.Array) {
            vertex.collectInto(values.getFirst(), varying);
          } else {
            vectors.put(varying, values);
          }
        });
    vertex.buildAll();
    vectors.forEach(
        (varying, values) -> {
          List<ShaderExpression> parts = vertex.expressions().readAll(values);
          ShaderExpression whole =
              parts.size() == 1
                  ? parts.getFirst()
                  : new ShaderExpression.Construct(parts, varying.type(), null);
          vertex.add(new ShaderStatement.Assign(varying, whole));
        });
  }
}
