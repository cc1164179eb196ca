package dev.cloudloom.graph.edit;

import dev.cloudloom.compiler.resolve.Catalogue;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.syntax.FormatVersion;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.SourceComments;

/**
 * Keeps pictures as they are when text moves between files of different format versions. What comes
 * in is upgraded. An older file stays at its version, unless what comes in would mean something
 * else there: then the file is upgraded too, in the same edit.
 */
public final class VersionEdits {
  private VersionEdits() {}

  /** Brings the file to the current version, with the same picture. */
  public static void upgrade(Draft draft) {
    if (draft.graph().file().version().isCurrent()) {
      throw new InputException("This file is already `" + FormatVersion.LINE + "`");
    } else if (!draft.graph().catalogue().hasEveryImport()) {
      throw new InputException("Fix the imports first: upgrading needs to know their nodes");
    }
    draft.apply(draft.graph().catalogue().migration().upgrade());
  }

  /** A pasted file, in words that keep their meaning in the draft. */
  static GraphModel admit(Draft draft, GraphModel pasted) {
    if (pasted.file().version().number() == version(draft)) {
      return pasted;
    }
    GraphModel current =
        pasted.withText(pasted.catalogue().migration().upgrade().apply(pasted.text()));
    if (current.catalogue().migration().differsIn(version(draft))) {
      upgrade(draft);
    }
    return current;
  }

  /** The text of another file's node, with its comments, in words that keep their meaning. */
  static String admit(Draft draft, Catalogue.Entry node) {
    Catalogue.View from = node.view();
    if (from.file().version().number() > version(draft)
        && from.migration().differsIn(version(draft), node.syntax())) {
      upgrade(draft);
    }
    return from.migration()
        .upgrade(node.syntax())
        .applyWithin(SourceComments.around(node.syntax().span()));
  }

  private static int version(Draft draft) {
    return draft.graph().file().version().number();
  }
}
