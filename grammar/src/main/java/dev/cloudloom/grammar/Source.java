package dev.cloudloom.grammar;

/**
 * The text of one file.
 *
 * @param name how diagnostics name the file
 */
public record Source(String name, String text) {
  @Override
  public String toString() {
    return name;
  }
}
