package dev.cloudloom.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloudloom.grammar.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an export would break elsewhere in the Godot project that holds its folder. Outside a
 * project, only the folder itself is searched.
 */
final class GodotProject {
  private static final String SETTINGS = "project.godot";
  private static final Pattern UNIFORM =
      Pattern.compile(
          "(?m)^[ \\t]*(global\\s+|instance\\s+)?uniform\\s+(?:(?:low|medium|high)p\\s+)?(\\w+)\\s+(\\w+)");
  private static final Pattern GLOBALS_SECTION =
      Pattern.compile("(?ms)^\\[shader_globals]\\s*$(.*?)(?:^\\[|\\z)");
  private static final Pattern GLOBAL_SETTING =
      Pattern.compile("(?m)^(\\w+)\\s*=\\s*\\{[^}]*?\"type\"\\s*:\\s*\"(\\w+)\"");

  /** The types of the project's settings that a shader declares under another name. */
  private static final Map<String, String> SHADER_TYPES =
      Map.of(
          "color", "vec4",
          "rect2", "vec4",
          "rect2i", "ivec4",
          "transform_2d", "mat3",
          "transform", "mat4");

  private final Path folder;
  private final Map<String, GlobalUniform> globals = new LinkedHashMap<>();
  private final Set<Path> generatedFiles = new HashSet<>();

  /** For each graph's files, the uniforms that its shaders on disk have and its new ones lack. */
  private final Map<Set<String>, Set<String>> removedUniforms = new LinkedHashMap<>();

  private record GlobalUniform(String name, String type, Path declaredIn) {}

  GodotProject(Path folder) {
    this.folder = folder;
  }

  /**
   * Takes note of one graph's files, before they are written.
   *
   * @throws InputException if an earlier graph gives one of its globals another type
   */
  void add(Path graph, Map<String, byte[]> generated) {
    Set<String> before = new TreeSet<>();
    Set<String> after = new HashSet<>();
    generated.forEach(
        (name, content) -> {
          Path file = folder.resolve(name);
          generatedFiles.add(file.toAbsolutePath().normalize());
          if (isShader(file)) {
            String shader = new String(content, UTF_8);
            declaredGlobals(shader, graph).forEach(this::declare);
            UNIFORM.matcher(shader).results().forEach(found -> after.add(found.group(3)));
            UNIFORM.matcher(text(file)).results().forEach(found -> before.add(found.group(3)));
          }
        });
    before.removeAll(after);
    if (!before.isEmpty()) {
      removedUniforms.put(Set.copyOf(generated.keySet()), before);
    }
  }

  private void declare(GlobalUniform global) {
    GlobalUniform earlier = globals.putIfAbsent(global.name(), global);
    if (earlier != null && !earlier.type().equals(global.type())) {
      throw new InputException(clash(global, earlier));
    }
  }

  /** A project has one global of each name. A shader that expects another type draws white. */
  List<String> clashingGlobals() {
    if (globals.isEmpty()) {
      return List.of();
    }
    List<GlobalUniform> existing = new ArrayList<>();
    root().ifPresent(root -> existing.addAll(savedGlobals(root.resolve(SETTINGS))));
    files()
        .filter(file -> isShader(file) && !isGenerated(file))
        .forEach(file -> existing.addAll(declaredGlobals(text(file), file)));
    List<String> clashes = new ArrayList<>();
    for (GlobalUniform other : existing) {
      GlobalUniform ours = globals.get(other.name());
      if (ours != null && !ours.type().equals(other.type())) {
        clashes.add(clash(ours, other));
      }
    }
    return clashes;
  }

  private static String clash(GlobalUniform ours, GlobalUniform other) {
    return "%s: the global `%s` is a %s here and a %s in %s, but a Godot project gives it one type; %s"
        .formatted(
            ours.declaredIn(),
            ours.name(),
            ours.type(),
            other.type(),
            other.declaredIn(),
            other.declaredIn().endsWith(SETTINGS)
                ? "rename it, or delete the old one under Project Settings > Globals > Shader Globals"
                : "rename one of them, or give both the same type");
  }

  /** Values that scenes and the user's own materials set for parameters that have just gone. */
  List<String> orphanedValues() {
    if (removedUniforms.isEmpty()) {
      return List.of();
    }
    List<String> notes = new ArrayList<>();
    // A generated material names its own unused values, as it is merged.
    for (Path file :
        files()
            .filter(
                file -> endsWith(file, ".tscn") || (endsWith(file, ".tres") && !isGenerated(file)))
            .toList()) {
      String text = text(file);
      removedUniforms.forEach(
          (names, uniforms) -> {
            if (names.stream()
                .anyMatch(
                    name -> text.contains("/" + name + "\"") || text.contains('"' + name + '"'))) {
              uniforms.stream()
                  .filter(
                      name ->
                          Pattern.compile("shader_parameters?/" + name + "\\b")
                              .matcher(text)
                              .find())
                  .map(name -> file + ": sets `" + name + "`, which the graph no longer has")
                  .forEach(notes::add);
            }
          });
    }
    return notes;
  }

  private static List<GlobalUniform> declaredGlobals(String shader, Path place) {
    return UNIFORM
        .matcher(shader)
        .results()
        .filter(found -> found.group(1) != null && found.group(1).startsWith("global"))
        .map(found -> new GlobalUniform(found.group(3), found.group(2), place))
        .toList();
  }

  private static List<GlobalUniform> savedGlobals(Path settings) {
    return GLOBALS_SECTION
        .matcher(text(settings))
        .results()
        .flatMap(section -> GLOBAL_SETTING.matcher(section.group(1)).results())
        .map(
            found ->
                new GlobalUniform(
                    found.group(1),
                    SHADER_TYPES.getOrDefault(found.group(2), found.group(2)),
                    settings))
        .toList();
  }

  private Optional<Path> root() {
    return Stream.iterate(
            folder.toAbsolutePath().normalize(), parent -> parent != null, Path::getParent)
        .filter(parent -> Files.isRegularFile(parent.resolve(SETTINGS)))
        .findFirst();
  }

  private Stream<Path> files() {
    return root().map(GodotProject::scan).orElseGet(() -> children(folder.toAbsolutePath()));
  }

  /**
   * As Godot does, it skips hidden folders, those with a {@code .gdignore}, and nested projects.
   */
  private static Stream<Path> scan(Path parent) {
    return children(parent)
        .flatMap(
            child ->
                !Files.isDirectory(child)
                    ? Stream.of(child)
                    : Files.isSymbolicLink(child)
                            || Files.exists(child.resolve(".gdignore"))
                            || Files.exists(child.resolve(SETTINGS))
                        ? Stream.empty()
                        : scan(child));
  }

  private static Stream<Path> children(Path parent) {
    return Stream.ofNullable(parent.toFile().list())
        .flatMap(Stream::of)
        .filter(name -> !name.startsWith("."))
        .sorted()
        .map(parent::resolve);
  }

  private boolean isGenerated(Path file) {
    return generatedFiles.contains(file.normalize());
  }

  private static boolean isShader(Path file) {
    return endsWith(file, ".gdshader") || endsWith(file, ".gdshaderinc");
  }

  private static boolean endsWith(Path file, String ending) {
    return file.toString().endsWith(ending);
  }

  /** Empty for a file that is missing or unreadable, since Godot could not load it either. */
  private static String text(Path file) {
    try {
      return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException e) {
      return "";
    }
  }
}
