package dev.cloudloom.samples.random;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes well-typed expressions from the rules in rules.txt, which explains their notation. */
final class Phrases {
  /** The width of a generic node's {@code T}. */
  static final int GENERIC = 0;

  private static final Pattern HOLE = Pattern.compile("@(?:([A-Z])([1-4T]?)|([iub]?)vec)");
  private static final Pattern WORDS = Pattern.compile("@\\[(.*?)]");

  /** What a generic node cannot write, since only {@code T} has a constructor. */
  private static final Pattern WHOLE = Pattern.compile("@[IUB](?![1-4])");

  /** The sorts whose values are also small floats. */
  private static final String SMALL = "SLMWGR";

  private static final List<String> RULES = read();

  /** A value in sight. */
  private record Name(char sort, int width, String text) {}

  private final Random random;
  private final List<String> rules = new ArrayList<>(RULES);
  private final List<Name> names = new ArrayList<>();

  private int costlyLeft;

  Phrases(Random random) {
    this.random = random;
  }

  /** Brings a value into sight; its type is a sort and a width, such as {@code F2}. */
  void name(String type, String text) {
    names.add(new Name(type.charAt(0), width(type.substring(1), 1), text));
  }

  /** Adds a rule, several times so that it is likely to be used. */
  void rule(String rule) {
    rules.addAll(List.of(rule, rule, rule, rule, rule, rule));
  }

  /** Costly rules multiply one another's work, so only this many are used from here on. */
  void allowCostly(int count) {
    costlyLeft = count;
  }

  /** Writes something whose own names and rules go out of sight afterwards. */
  Piece scoped(Supplier<Piece> writer) {
    int outerNames = names.size();
    int outerRules = rules.size();
    Piece piece = writer.get();
    names.subList(outerNames, names.size()).clear();
    rules.subList(outerRules, rules.size()).clear();
    return piece;
  }

  /** Fills a template whose holes all state their widths. */
  Piece fill(String template, int depth) {
    return new Piece(null, parts(template, 1, depth));
  }

  /** The name of a type such as {@code F2}. */
  static String typeName(String type) {
    return constructor(type.charAt(0), width(type.substring(1), 1));
  }

  private List<Object> parts(String template, int width, int depth) {
    String text =
        WORDS.matcher(template).replaceAll(words -> any(List.of(words.group(1).split(" "))));
    List<Object> parts = new ArrayList<>();
    Matcher hole = HOLE.matcher(text);
    int end = 0;
    for (; hole.find(); end = hole.end()) {
      parts.add(text.substring(end, hole.start()));
      parts.add(
          hole.group(1) == null
              ? constructor(Character.toUpperCase(hole.group().charAt(1)), width)
              : expression(hole.group(1).charAt(0), width(hole.group(2), width), depth));
    }
    parts.add(text.substring(end));
    return parts;
  }

  private Piece expression(char sort, int width, int depth) {
    String simplest = constructor(sort, width) + (sort == 'B' ? "(true)" : "(1)");
    if (depth == 0 || random.nextInt(6) == 0) {
      return new Piece(simplest, parts(leaf(sort, width), width, 0));
    }
    String template = anyRule(sort + (width == GENERIC ? "" : width + "?"), width);
    // A rule that only changes the sort takes no depth, since so many expressions pass through one.
    boolean bare = HOLE.matcher(template).matches();
    return new Piece(simplest, parts(template, width, bare ? depth : depth - 1));
  }

  /** The template of a rule whose head matches a pattern. */
  private String anyRule(String head, int width) {
    Pattern fitting = Pattern.compile("^" + head + (costlyLeft > 0 ? "\\*? " : " "));
    String[] halves =
        any(rules.stream()
                .filter(fitting.asPredicate())
                .filter(each -> width != GENERIC || !WHOLE.matcher(each).find())
                .toList())
            .split(" ", 2);
    costlyLeft -= halves[0].endsWith("*") ? 1 : 0;
    return halves[1];
  }

  /** An ending, or a value in sight at the wanted width; the later ones are likelier. */
  private String leaf(char sort, int width) {
    List<Name> fitting =
        names.stream()
            .filter(name -> isOf(sort, name))
            .filter(name -> name.width() != GENERIC || width == GENERIC)
            .toList();
    if (fitting.isEmpty() || random.nextInt(6) == 0) {
      String ending = anyRule(sort + "\\.", 1);
      return width == 1 ? ending : constructor(sort, width) + "(" + ending + ")";
    }
    Name name = fitting.reversed().get((int) (Math.pow(random.nextDouble(), 2) * fitting.size()));
    if (name.width() == width && (width < 2 || random.nextInt(4) > 0)) {
      return name.text();
    }
    StringBuilder text = new StringBuilder(name.text());
    if (name.width() > 1) {
      text.append('.');
      random.ints(Math.max(width, 1), 0, name.width()).forEach(i -> text.append("xyzw".charAt(i)));
    }
    return name.width() > 1 && width != GENERIC
        ? text.toString()
        : constructor(sort, width) + "(" + text + ")";
  }

  private static boolean isOf(char sort, Name name) {
    return name.sort() == sort || ((sort == 'F' || sort == 'S') && SMALL.indexOf(name.sort()) >= 0);
  }

  private static String constructor(char sort, int width) {
    int family = Math.max(0, "FIUB".indexOf(sort));
    String scalar = List.of("float", "int", "uint", "bool").get(family);
    return switch (width) {
      case GENERIC -> "T";
      case 1 -> scalar;
      default -> List.of("vec", "ivec", "uvec", "bvec").get(family) + width;
    };
  }

  private static int width(String written, int otherwise) {
    return written.isEmpty()
        ? otherwise
        : written.equals("T") ? GENERIC : Integer.parseInt(written);
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> read() {
    try {
      return Files.readAllLines(Path.of("src/test/resources/random/rules.txt"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
