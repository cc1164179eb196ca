package dev.cloudloom.compiler.program;

import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.grammar.InputException;

/**
 * Decodes the files that a graph names. Each method throws {@link InputException} naming the file
 * and the cause.
 */
public interface Assets {
  /**
   * An image's stored values, with a depth of 1.
   *
   * @param name the file's name, for its extension and for messages
   */
  Texture image(String name, byte[] content);

  /** A palette, one pixel a colour and one row a palette. */
  Texture palette(String name, byte[] content);
}
