package dev.cloudloom.compiler;

import dev.cloudloom.compiler.program.Assets;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Source;
import java.nio.file.Path;
import java.util.List;

/**
 * Turns {@code .cloud} text into programs. A problem in the input is an {@link InputException} that
 * holds all of the file's errors, in order.
 */
public final class Compiler {
  public Compiler(Library library, Assets assets) {}

  /** Checks a file's nodes, and its graph if it has one. */
  public void check(Path file) {
    throw new UnsupportedOperationException();
  }

  /** Checks text whose imports and textures are relative to a folder. */
  public void check(Source source, Path folder) {
    throw new UnsupportedOperationException();
  }

  /** Checks every node of the library, which otherwise is checked only as far as it is used. */
  public void checkLibrary() {
    throw new UnsupportedOperationException();
  }

  /** Compiles a file's graph. */
  public Program compile(Path file, Overrides overrides) {
    throw new UnsupportedOperationException();
  }

  /** Compiles text whose imports and textures are relative to a folder. */
  public Program compile(Source source, Path folder, Overrides overrides) {
    throw new UnsupportedOperationException();
  }

  /** The public nodes of the library, then those of the category {@code core}, as declared. */
  public List<NodeInfo> nodes() {
    throw new UnsupportedOperationException();
  }
}
