package dev.cloudloom.grammar;

/** The characters of a source from offset {@code start} up to, not including, {@code end}. */
public record Span(Source source, int start, int end) {
  /** From the start of this span to the end of a later one. */
  public Span to(Span last) {
    return new Span(source, start, last.end);
  }

  public String text() {
    return source.text().substring(start, end);
  }

  /** The line of the first character, counted from 1. Takes time in proportion to the offset. */
  public int line() {
    String text = source.text();
    int line = 1;
    for (int at = text.indexOf('\n'); at >= 0 && at < start; at = text.indexOf('\n', at + 1)) {
      line++;
    }
    return line;
  }

  /** The column of the first character, counted from 1 in code points. */
  public int column() {
    return source.text().codePointCount(lineStart(), start) + 1;
  }

  /** The offset at which the span's first line starts. */
  public int lineStart() {
    return source.text().lastIndexOf('\n', start - 1) + 1;
  }

  /** The offset of the break that ends the span's first line, or of the end of the text. */
  public int lineEnd() {
    int lineBreak = source.text().indexOf('\n', start);
    return lineBreak < 0 ? source.text().length() : lineBreak;
  }

  @Override
  public String toString() {
    return source.name() + ":" + line() + ":" + column();
  }
}
