package dev.cloudloom.editor.canvas.action;

import dev.cloudloom.compiler.check.TypeRules;
import dev.cloudloom.compiler.types.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a vector that a wire can carry in its place. */
public final class Swizzles {
  private Swizzles() {}

  /** Suffixes such as {@code .x} that give something which an input takes. */
  public static List<String> fitting(@Nullable ValueType type, List<ValueType> accepts) {
    if (!(type instanceof ValueType.Numeric vector) || !vector.isVector()) {
      return List.of();
    }
    String letters = (vector.color() ? "rgba" : "xyzw").substring(0, vector.type().length());
    return Stream.concat(
            letters.chars().mapToObj(Character::toString), Stream.of("xy", "xz", "xyz", "rgb"))
        .filter(
            part ->
                part.length() < letters.length()
                    && part.chars().allMatch(letter -> letters.indexOf(letter) >= 0))
        .filter(
            part ->
                TypeRules.refusal(ValueType.of(vector.scalar().times(part.length())), accepts)
                    .isEmpty())
        .map(part -> "." + part)
        .toList();
  }
}
