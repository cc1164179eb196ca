package dev.cloudloom.compiler;

import dev.cloudloom.grammar.Source;
import java.util.List;
import java.util.Optional;

/** Nodes that every file may use without an import. Its files see each other's public nodes. */
public interface Library {
  /**
   * Its files, each named after its category: {@code noise.cloud}. A file is parsed only when one
   * of its nodes is wanted, so each declaration must start a line, as it does once formatted.
   */
  List<Source> sources();

  /** A texture or palette that one of its files names, such as {@code blue_noise.png}. */
  Optional<byte[]> resource(String name);
}
