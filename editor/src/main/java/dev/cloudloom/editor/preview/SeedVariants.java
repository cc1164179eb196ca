package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes instances of a graph that differ in their seed. */
public final class SeedVariants {
  private SeedVariants() {}

  /** The first scalar parameter that is named as a seed, those of instances first. */
  public static Optional<Parameter> of(Program program) {
    return program.parameters().stream()
        .filter(
            each ->
                each.name().toLowerCase(Locale.ROOT).contains("seed")
                    && each.type().isScalar()
                    && each.type().scalar() != Scalar.BOOL)
        .min(Comparator.comparing(each -> each.storage() != Parameter.Storage.INSTANCE));
  }

  /** The seed as it is set, then the next ones, going round within its range. */
  public static List<Settings> instances(PreviewSubject subject, int count) {
    return of(subject.program())
        .filter(_ -> count > 1)
        .map(
            seed ->
                IntStream.range(0, count)
                    .mapToObj(
                        i ->
                            Settings.NONE.with(
                                seed,
                                Literal.of(
                                    seed.type(),
                                    nth(
                                        seed,
                                        subject.settings().literal(seed).number(0),
                                        i,
                                        count))))
                    .toList())
        .orElse(List.of(Settings.NONE));
  }

  private static double nth(Parameter seed, double first, int n, int count) {
    Parameter.Range range = seed.range();
    if (n == 0 || range == null || !range.binding() || range.low() == range.high()) {
      return first + n;
    }
    boolean whole = seed.type().scalar() != Scalar.FLOAT;
    double size = range.high() - range.low() + (whole ? 1 : 0);
    return range.low() + (first - range.low() + n * (whole ? 1 : Math.min(1, size / count))) % size;
  }

  /** Such as "seed 3"; nothing for an instance that is alone. */
  public static String words(Settings instance) {
    return instance.values().keySet().stream()
        .map(seed -> seed.name() + " " + DisplayRange.digits(instance.literal(seed).number(0)))
        .collect(Collectors.joining());
  }
}
