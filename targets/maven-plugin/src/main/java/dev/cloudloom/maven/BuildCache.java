package dev.cloudloom.maven;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.cloudloom.export.OutputFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;

/**
 * Says which graphs need not be compiled again. Losing it costs only time: which files may be
 * replaced or deleted is for the output folder's manifest to say.
 *
 * @param recipe all that the output depends on besides the user's files
 * @param graphs by the path of each {@code .cloud} file
 */
record BuildCache(String recipe, Map<String, Compilation> graphs) {
  /**
   * @param stamps of the files that it read and wrote, by path
   * @param classes the paths of its classes in the output folder
   */
  record Compilation(Map<String, String> stamps, List<String> classes) {
    boolean isCurrent() {
      return stamps.entrySet().stream()
          .allMatch(file -> stamp(Path.of(file.getKey())).equals(file.getValue()));
    }
  }

  /** Compared for equality, so that going back to an older file counts as a change too. */
  static String stamp(Path file) {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.size() + " " + attributes.lastModifiedTime();
    } catch (IOException e) {
      return "missing";
    }
  }

  /** The last build's compilations, or none if it had another recipe. */
  static Map<String, Compilation> load(Path file, String recipe) {
    try {
      BuildCache cache = new Gson().fromJson(Files.readString(file), BuildCache.class);
      return cache != null && recipe.equals(cache.recipe) ? cache.graphs : Map.of();
    } catch (IOException | JsonParseException missingOrDamaged) {
      return Map.of();
    }
  }

  void save(Path file) {
    OutputFiles.write(Map.of(file, new Gson().toJson(this).getBytes(StandardCharsets.UTF_8)));
  }
}
