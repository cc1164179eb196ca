package dev.cloudloom.grammar;

import dev.cloudloom.grammar.parse.Parser;
import dev.cloudloom.grammar.syntax.CloudFile;

/** Syntax trees as text, for comparing what two sources mean. */
public final class TreeText {
  private TreeText() {}

  /** Everything in a file's tree but its places. */
  public static String of(String text) {
    CloudFile file = Parser.parse(new Source("a.cloud", text)).orThrow();
    return file.toString().replaceAll("a\\.cloud:\\d+:\\d+", "");
  }
}
