package dev.cloudloom.glsl;

import dev.cloudloom.glsl.print.ShaderPart;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads a host's fixed GLSL from resources. In such a file, a line of the form {@code //# name:
 * need need ...} starts each {@link ShaderPart}. What comes before the first describes the file.
 */
public final class PartFiles {
  private static final Pattern HEADING = Pattern.compile("(?m)^//# ");

  private PartFiles() {}

  public static List<ShaderPart> read(String... resources) {
    List<ShaderPart> parts = new ArrayList<>();
    for (String resource : resources) {
      HEADING
          .splitAsStream(Template.read(resource))
          .skip(1)
          .map(PartFiles::part)
          .forEach(parts::add);
    }
    return List.copyOf(parts);
  }

  private static ShaderPart part(String section) {
    String[] headingAndText = section.split("\\R", 2);
    List<String> names = List.of(headingAndText[0].replace(":", "").split(" ", -1));
    return new ShaderPart.Definition(
        names.getFirst(), headingAndText[1].strip() + "\n", names.subList(1, names.size()));
  }
}
