package dev.cloudloom.export;

import dev.cloudloom.assets.AssetFiles;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.nodes.StandardLibrary;

/** Where the compiler meets the standard library and the file decoders. */
public final class Graphs {
  private Graphs() {}

  /** A compiler for users' files. Keep it for several: it remembers what it read of the library. */
  public static Compiler compiler() {
    return new Compiler(new StandardLibrary(), new AssetFiles());
  }
}
