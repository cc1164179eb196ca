package dev.cloudloom.editor.inspector;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.check.ValueType;
import dev.cloudloom.compiler.graph.Constant;
import dev.cloudloom.compiler.graph.Syntax;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputFiles;
import dev.cloudloom.grammar.syntax.Expression;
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
record Palette(List<List<Constant>> rows) implements Content {
  /** Empty unless every colour is a literal. */
  static Optional<Palette> of(List<Expression> arguments) {
    List<List<Constant>> rows = new ArrayList<>();
    for (Expression argument : arguments) {
      List<Expression> written = Syntax.children(argument);
      List<Constant> row =
          written.stream()
              .flatMap(each -> Stops.constant(each, ValueType.Numeric.COLOR).stream())
              .toList();
      if (!(argument instanceof Expression.ArrayLiteral)
          || row.isEmpty()
          || row.size() != written.size()
          || (!rows.isEmpty() && row.size() != rows.getFirst().size())) {
        return Optional.empty();
      }
      rows.add(row);
    }
    return Optional.of(new Palette(rows)).filter(_ -> !rows.isEmpty());
  }

  /**
   * @throws InputException if the file is no palette
   */
  static Palette read(Path file) {
    Texture pixels =
        new AssetFiles().palette(String.valueOf(file.getFileName()), InputFiles.bytes(file, 64));
    return new Palette(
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

  Palette with(int row, int column, Constant color) {
    return new Palette(
        changed(
            rows,
            all -> all.set(row, changed(rows.get(row), colors -> colors.set(column, color)))));
  }

  Palette withColumnTwice(int column) {
    return new Palette(
        rows.stream()
            .map(row -> changed(row, colors -> colors.add(column, row.get(column))))
            .toList());
  }

  Palette withoutColumn(int column) {
    return columns() == 1
        ? this
        : new Palette(
            rows.stream().map(row -> changed(row, colors -> colors.remove(column))).toList());
  }

  Palette withRowTwice(int row) {
    return new Palette(changed(rows, all -> all.add(row, rows.get(row))));
  }

  Palette withoutRow(int row) {
    return rows.size() == 1 ? this : new Palette(changed(rows, all -> all.remove(row)));
  }

  private static <T> List<T> changed(List<T> list, Consumer<List<T>> change) {
    List<T> copy = new ArrayList<>(list);
    change.accept(copy);
    return copy;
  }
}
