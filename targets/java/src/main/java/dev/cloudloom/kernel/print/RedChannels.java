package dev.cloudloom.kernel.print;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.kernel.plan.Location;
import dev.cloudloom.kernel.plan.Plan;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The bakes of which a plan reads only the red. A march spends most of its time on those waiting
 * for memory, so each gets a {@code RedChannel}, which is a quarter of the size. Other images are
 * the user's arrays, and may change between frames.
 */
final class RedChannels {
  private static final int RED_SHIFT = 16;

  private final Map<Value, String> fields = new LinkedHashMap<>();

  RedChannels(Plan plan, Names names) {
    // A batch of queries has a class for each thread, and would need as many copies.
    if (plan.ir().perEntry().isEmpty()) {
      for (Value image : readForRedAlone(plan)) {
        String name = ((Expr.Uniform) image.expr()).parameter().name();
        fields.put(image, JavaText.fresh(names, name + "_red"));
      }
    }
  }

  private static Set<Value> readForRedAlone(Plan plan) {
    Set<Value> images = new LinkedHashSet<>();
    Set<Value> coloured = new HashSet<>();
    for (Value reader : Walk.everything(plan.ir().roots())) {
      for (Value operand : reader.operands()) {
        if (operand.is(Op.FETCH) && isBaked(operand.operand(0))) {
          (takesRed(reader) ? images : coloured).add(operand.operand(0));
        }
      }
    }
    images.removeAll(coloured);
    return images;
  }

  private static boolean isBaked(Value image) {
    return image.expr() instanceof Expr.Uniform(Parameter parameter)
        && parameter.role() == Parameter.Role.COMPUTED;
  }

  /** A texel's expansion shifts each channel down, and then masks it. */
  private static boolean takesRed(Value reader) {
    return reader.is(Op.SHIFT_RIGHT) && reader.operand(1).isAll(RED_SHIFT);
  }

  /** The field to read in place of each image. */
  Map<Value, String> fields() {
    return fields;
  }

  /** Declares the fields, and gives the statements that start a frame. */
  CodeBlock declare(TypeSpec.Builder kernel, MemberNames members) {
    CodeBlock.Builder follow = CodeBlock.builder();
    fields.forEach(
        (image, name) -> {
          ClassName type = members.runtime().redChannel();
          kernel.addField(
              FieldSpec.builder(type, name, PRIVATE, FINAL).initializer("new $T()", type).build());
          follow.addStatement(
              "$N.follow($L.argb())", name, members.term(new Location.Given(image)));
        });
    return follow.build();
  }
}
