package dev.cloudloom.editor.inspector;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.graph.Constant;
import dev.cloudloom.graph.SyntaxQueries;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A palette that is written out.
 *
 * @param rows at least one, all of one length
 */
record PaletteValue(List<List<Constant>> rows) implements FieldValue {
  /** Empty unless every colour is a literal. */
  static Optional<PaletteValue> of(List<Expression> arguments) {
    List<List<Constant>> rows = new ArrayList<>();
    for (Expression argument : arguments) {
      List<Expression> written = SyntaxQueries.children(argument);
      List<Constant> row =
          written.stream()
              .flatMap(each -> StopsValue.constant(each, ValueType.Numeric.COLOR).stream())
              .toList();
      if (!(argument instanceof Expression.ArrayLiteral)
          || row.isEmpty()
          || row.size() != written.size()
          || (!rows.isEmpty() && row.size() != rows.getFirst().size())) {
        return Optional.empty();
      }
      rows.add(row);
    }
    return Optional.of(new PaletteValue(rows)).filter(_ -> !rows.isEmpty());
  }

  /**
   * @throws InputException if the file is no palette
   */
  static PaletteValue read(Path file) {
    Texture pixels =
        new AssetFiles().palette(String.valueOf(file.getFileName()), InputFiles.bytes(file, 64));
    return new PaletteValue(
        IntStream.range(0, pixels.height())
            .mapToObj(
                y ->
                    IntStream.range(0, pixels.width())
                        .mapToObj(x -> Constant.color(pixels.argb(y * pixels.width() + x)))
                        .toList())
            .toList());
  }

  int columns() {
    return rows.getFirst().size();
  }

  /** A row a line, if there are several, so that a change of colour changes one line. */
  @Override
  public String text() {
    Stream<String> lines =
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(color -> color.text(false))
                        .collect(Collectors.joining(", ", "[", "]")));
    return rows.size() == 1
        ? lines.collect(Collectors.joining("", "palette(", ")"))
        : lines.collect(Collectors.joining(",\n  ", "palette(\n  ", ",\n)"));
  }

  PaletteValue with(int row, int column, Constant color) {
    return new PaletteValue(
        changed(
            rows,
            all -> all.set(row, changed(rows.get(row), colors -> colors.set(column, color)))));
  }

  PaletteValue withColumnTwice(int column) {
    return new PaletteValue(
        rows.stream()
            .map(row -> changed(row, colors -> colors.add(column, row.get(column))))
            .toList());
  }

  PaletteValue withoutColumn(int column) {
    return columns() == 1
        ? this
        : new PaletteValue(
            rows.stream().map(row -> changed(row, colors -> colors.remove(column))).toList());
  }

  PaletteValue withRowTwice(int row) {
    return new PaletteValue(changed(rows, all -> all.add(row, rows.get(row))));
  }

  PaletteValue withoutRow(int row) {
    return rows.size() == 1 ? this : new PaletteValue(changed(rows, all -> all.remove(row)));
  }

  private static <T> List<T> changed(List<T> list, Consumer<List<T>> change) {
    List<T> copy = new ArrayList<>(list);
    change.accept(copy);
    return copy;
  }
}
