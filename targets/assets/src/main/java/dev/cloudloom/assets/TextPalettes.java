package dev.cloudloom.assets;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.Span;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads palettes that have a line a colour. A line that makes no sense is never skipped. */
final class TextPalettes {
  /** A line without the space around it, if anything is left. */
  private static final Pattern LINE = Pattern.compile("[^\\h\\s](?:[^\\n]*[^\\h\\s])?");

  private static final Pattern GIMP_REMARK = Pattern.compile("(?i)#|(name|columns|channels)\\h*:");
  private static final Pattern GIMP_ALPHA = Pattern.compile("(?i)channels\\h*:\\h*RGBA");
  private static final Pattern HEX_REMARK = Pattern.compile(";|//|#\\h|#$");
  private static final Pattern HEX_COLOR =
      Pattern.compile("(?:#|0[xX])?(\\p{XDigit}{6}|\\p{XDigit}{8})\\h*(?:(?:;|//).*)?");

  private TextPalettes() {}

  /** A fourth number is the colour's name, unless Aseprite's header says that it is alpha. */
  static Texture gimp(Source source) {
    List<Span> lines = lines(source);
    var colors = new ArrayList<Integer>();
    boolean alpha = false;
    for (Span line : lines.subList(1, lines.size())) {
      alpha |= GIMP_ALPHA.matcher(line.text()).matches();
      if (!GIMP_REMARK.matcher(line.text()).lookingAt()) {
        colors.add(decimalColor(line, alpha));
      }
    }
    return Palettes.ofRow(source.name(), colors);
  }

  /** The signature, a version and the number of colours come first. */
  static Texture jasc(Source source) {
    List<Span> lines = lines(source);
    if (lines.size() < 3 || !lines.get(2).text().matches("\\d{1,9}")) {
      throw new InputException(
          lines.get(Math.min(2, lines.size() - 1)),
          "a JASC palette starts with the lines `JASC-PAL` and `0100`, then the number of colours");
    }
    var colors = new ArrayList<Integer>();
    for (Span line : lines.subList(3, lines.size())) {
      colors.add(decimalColor(line, line.text().matches("(\\d+\\h+){3}\\d+")));
    }
    int promised = Integer.parseInt(lines.get(2).text());
    if (colors.size() != promised) {
      throw new InputException(
          lines.get(2),
          "the palette promises "
              + promised
              + " colours but has "
              + colors.size()
              + "; correct this number, or download the file again");
    }
    return Palettes.ofRow(source.name(), colors);
  }

  /** Eight digits are {@code AARRGGBB} to Paint.NET, and {@code RRGGBBAA} elsewhere. */
  static Texture hex(Source source, boolean alphaFirst) {
    var colors = new ArrayList<Integer>();
    for (Span line : lines(source)) {
      Matcher color = HEX_COLOR.matcher(line.text());
      if (color.matches()) {
        int value = HexFormat.fromHexDigits(color.group(1));
        if (color.group(1).length() == 6) {
          colors.add(0xff000000 | value);
        } else {
          colors.add(alphaFirst ? value : Integer.rotateRight(value, 8));
        }
      } else if (!HEX_REMARK.matcher(line.text()).lookingAt()) {
        throw new InputException(
            line,
            "expected one colour of 6 or 8 hex digits, like `fff1e8`, or a comment after `;`");
      }
    }
    return Palettes.ofRow(source.name(), colors);
  }

  private static int decimalColor(Span line, boolean alpha) {
    String[] words = line.text().split("\\h+", 5);
    int[] channels = {0, 0, 0, 255};
    for (int i = 0; i < (alpha ? 4 : 3); i++) {
      if (i >= words.length || !words[i].matches("\\d{1,3}") || Integer.parseInt(words[i]) > 255) {
        throw new InputException(
            line,
            "expected "
                + (alpha ? "red, green, blue and alpha" : "red, green and blue")
                + " as whole numbers from 0 to 255, with spaces between");
      }
      channels[i] = Integer.parseInt(words[i]);
    }
    return Palettes.argb(channels[0], channels[1], channels[2], channels[3]);
  }

  private static List<Span> lines(Source source) {
    return LINE.matcher(source.text())
        .results()
        .map(line -> new Span(source, line.start(), line.end()))
        .toList();
  }
}
