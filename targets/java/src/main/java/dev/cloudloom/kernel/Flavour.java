package dev.cloudloom.kernel;

import java.util.List;

/** The two ways to print a kernel. They draw the same bits. */
public enum Flavour {
  /** On the Vector API of JDK 25, at the machine's preferred width. */
  VECTOR("Kernel"),
  /** Java 17, with no module but {@code java.base}. */
  PLAIN("PlainKernel");

  private final String suffix;

  Flavour(String suffix) {
    this.suffix = suffix;
  }

  /** What follows the graph's name in the name of the class. */
  public String suffix() {
    return suffix;
  }

  /** What {@code javac} is told about a kernel of this flavour. */
  public List<String> javacOptions() {
    return switch (this) {
      case VECTOR -> List.of("--add-modules", "jdk.incubator.vector", "-Xlint:-incubating");
      case PLAIN -> List.of("--release", "17");
    };
  }
}
