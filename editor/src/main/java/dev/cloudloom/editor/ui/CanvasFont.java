package dev.cloudloom.editor.ui;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;

/** A font for a canvas, which cannot measure text by itself. */
public final class CanvasFont {
  /** The first of each list that is installed. */
  public static final String SANS =
      family("Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "System");

  public static final String MONO =
      family("JetBrains Mono", "Cascadia Mono", "Menlo", "DejaVu Sans Mono", "Monospaced");

  public static final CanvasFont TITLE = new CanvasFont(Font.font(SANS, FontWeight.BOLD, 13));
  public static final CanvasFont BODY = new CanvasFont(Font.font(SANS, 12));
  public static final CanvasFont SMALL = new CanvasFont(Font.font(SANS, 11));
  public static final CanvasFont CODE = new CanvasFont(Font.font(MONO, 11));
  public static final CanvasFont HEADING = new CanvasFont(Font.font(SANS, FontWeight.BOLD, 16));
  public static final CanvasFont DISTANT = new CanvasFont(Font.font(SANS, 10));

  private final Font font;
  private final Map<Integer, Font> sizes = new HashMap<>();
  private final Map<Integer, Double> advances = new HashMap<>();

  private CanvasFont(Font font) {
    this.font = font;
  }

  private static String family(String... wanted) {
    List<String> installed = Font.getFamilies();
    return Stream.of(wanted)
        .filter(installed::contains)
        .findFirst()
        .orElse(wanted[wanted.length - 1]);
  }

  public Font font() {
    return font;
  }

  /** The same font for a zoomed view, in steps of a quarter of a point. */
  public Font at(double zoom) {
    return sizes.computeIfAbsent(
        (int) (font.getSize() * zoom * 4), quarters -> new Font(font.getName(), quarters / 4.0));
  }

  public double width(String text) {
    return text.codePoints().mapToDouble(this::advance).sum();
  }

  private double advance(int codePoint) {
    return advances.computeIfAbsent(
        codePoint,
        _ -> {
          var probe = new Text(Character.toString(codePoint).repeat(8));
          probe.setFont(font);
          return probe.getLayoutBounds().getWidth() / 8;
        });
  }

  /** As much of a text as fits, with an ellipsis if that is not all. */
  public String fit(String text, double room) {
    return fitting(text, room) == text.length()
        ? text
        : text.substring(0, fitting(text, room - advance('…'))) + "…";
  }

  private int fitting(String text, double room) {
    int end = 0;
    for (double used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      used += advance(text.codePointAt(end));
      if (used > room) {
        break;
      }
    }
    return end;
  }

  /** A text broken between words into at most some lines. */
  public List<String> wrap(String text, double room, int mostLines) {
    List<String> lines = new ArrayList<>();
    String rest = text.strip();
    while (!rest.isEmpty() && lines.size() < mostLines) {
      int end = Math.max(1, fitting(rest, room));
      if (end == rest.length() || lines.size() == mostLines - 1) {
        lines.add(fit(rest, room));
        break;
      }
      int space = rest.lastIndexOf(' ', end);
      int cut = space > 0 ? space : end;
      lines.add(rest.substring(0, cut));
      rest = rest.substring(cut).strip();
    }
    return lines;
  }
}
