package dev.cloudloom.grammar.format;

import java.util.ArrayDeque;
import java.util.Deque;

/** Chooses a document's line breaks. Each group looks at most one line ahead. */
final class DocPrinter {
  private static final int WIDTH = 100;
  private static final int INDENT = 2;

  private record Pending(Doc doc, int indent, boolean flat) {}

  private final StringBuilder out = new StringBuilder();
  private final Deque<Pending> tasks = new ArrayDeque<>();
  private int column;

  private DocPrinter() {}

  static String print(Doc doc) {
    var printer = new DocPrinter();
    printer.tasks.push(new Pending(doc, 0, false));
    while (!printer.tasks.isEmpty()) {
      printer.perform(printer.tasks.pop());
    }
    return printer.out.toString();
  }

  private void perform(Pending task) {
    switch (task.doc()) {
      case Doc.Text text -> write(text.text());
      case Doc.Remark remark -> write(remark.text());
      case Doc.IfBroken optional -> write(task.flat() ? "" : optional.text());
      case Doc.Line line when task.flat() -> write(line.whenFlat());
      case Doc.Line _ -> newLine(task.indent());
      case Doc.Sequence sequence -> {
        boolean flat =
            task.flat()
                || (sequence.role() == Doc.Role.GROUP && !sequence.forced() && fits(sequence));
        int indent = task.indent() + (sequence.role() == Doc.Role.INDENT ? INDENT : 0);
        for (Doc part : sequence.parts().reversed()) {
          tasks.push(new Pending(part, indent, flat));
        }
      }
    }
  }

  /** Whether a group, and what follows it up to the next chance to break, fits on this line. */
  private boolean fits(Doc group) {
    var ruler = new Ruler();
    if (ruler.measure(group, true)) {
      for (Pending later : tasks) {
        if (!ruler.measure(later.doc(), later.flat())) {
          break;
        }
      }
    }
    return ruler.used <= WIDTH;
  }

  private final class Ruler {
    private int used = column;

    /** Gives false once the line has ended or is full. */
    boolean measure(Doc doc, boolean flat) {
      return switch (doc) {
        case Doc.Text text -> add(text.text());
        case Doc.Remark _ -> false;
        case Doc.IfBroken optional -> flat || add(optional.text());
        case Doc.Line line -> flat && add(line.whenFlat());
        case Doc.Sequence sequence ->
            sequence.parts().stream().allMatch(part -> measure(part, flat));
      };
    }

    private boolean add(String text) {
      used += text.codePointCount(0, text.length());
      return used <= WIDTH;
    }
  }

  private void write(String text) {
    out.append(text);
    int lineStart = text.lastIndexOf('\n') + 1;
    column = (lineStart > 0 ? 0 : column) + text.codePointCount(lineStart, text.length());
  }

  private void newLine(int indent) {
    while (!out.isEmpty() && out.charAt(out.length() - 1) == ' ') {
      out.setLength(out.length() - 1);
    }
    write("\n" + " ".repeat(indent));
  }
}
