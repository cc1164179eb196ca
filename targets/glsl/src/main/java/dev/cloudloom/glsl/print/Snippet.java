package dev.cloudloom.glsl.print;

import java.util.List;

/**
 * An expression that a host has written.
 *
 * @param needs the names of the {@link ShaderPart}s that it mentions
 */
public record Snippet(String text, List<String> needs) {
  public static Snippet of(String text, String... needs) {
    return new Snippet(text, List.of(needs));
  }
}
