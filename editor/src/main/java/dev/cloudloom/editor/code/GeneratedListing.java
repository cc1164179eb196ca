package dev.cloudloom.editor.code;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.emit.Provenance;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Target;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.kernel.Flavour;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The text files of one export, and which node each of their lines computes.
 *
 * @param files by name, the one with the shader or the kernel first
 * @param graph the definition whose nodes can be asked about, in the text that was compiled
 */
record GeneratedListing(
    Map<String, String> files, List<Provenance.Statement> statements, GraphModel graph) {
  private static final Pattern SPACE = Pattern.compile("\\s+");

  /**
   * @throws InputException if the target refuses the program
   */
  static GeneratedListing of(Target target, Program program, GraphModel graph) {
    var provenance = new Provenance();
    Map<String, byte[]> generated =
        provenance.watch(() -> target.files(program, new Target.JavaOptions("", Flavour.VECTOR)));
    Map<String, String> files = new LinkedHashMap<>();
    generated.keySet().stream()
        .filter(name -> !name.endsWith(".png"))
        .sorted(Comparator.comparing(name -> !name.matches(".*\\.(gdshader|frag|js|java)")))
        .forEach(name -> files.put(name, new String(generated.get(name), StandardCharsets.UTF_8)));
    return new GeneratedListing(files, provenance.statements(), graph);
  }

  /** The lines of a file, from 0, that compute some nodes or that mention them as parameters. */
  NavigableSet<Integer> linesOf(String file, Collection<String> ids) {
    List<String> lines = files.getOrDefault(file, "").lines().toList();
    Map<Span, Boolean> owned = new HashMap<>();
    Map<String, List<Boolean>> wanted = new HashMap<>();
    for (Provenance.Statement statement : statements) {
      wanted
          .computeIfAbsent(squeezed(statement.code()), _ -> new ArrayList<>())
          .add(
              statement.origins().stream()
                  .anyMatch(
                      origin ->
                          owned.computeIfAbsent(
                              origin,
                              _ ->
                                  graph
                                      .nodeOver(origin)
                                      .filter(
                                          node ->
                                              ids.contains(node.id()) || ids.contains(node.owner()))
                                      .isPresent())));
    }
    wanted.values().removeIf(each -> !each.contains(true));
    NavigableSet<Integer> found = new TreeSet<>();
    places(lines, wanted.keySet())
        .forEach(
            (code, places) -> {
              List<Boolean> printed = requireNonNull(wanted.get(code));
              // Several functions may have the same line. They are in the file as they were
              // printed.
              IntStream.range(0, places.size())
                  .filter(i -> printed.size() != places.size() || printed.get(i))
                  .forEach(i -> found.addAll(places.get(i)));
            });
    ids.stream()
        .filter(graph::has)
        .map(graph::node)
        .filter(node -> node.kind() == GraphNode.Kind.PARAMETER)
        .forEach(
            node -> {
              var mention =
                  Pattern.compile(
                      "\\b("
                          + Names.legal(node.name())
                          + "|"
                          + Names.camel(node.name())
                          + "|set"
                          + Names.pascal(node.name())
                          + ")\\b");
              IntStream.range(0, lines.size())
                  .filter(i -> mention.matcher(lines.get(i)).find())
                  .forEach(found::add);
            });
    return found;
  }

  /** For each statement, the lines of each place where it stands, however it was wrapped. */
  private static Map<String, List<List<Integer>>> places(
      List<String> lines, Set<String> statements) {
    Map<String, List<List<Integer>>> places = new HashMap<>();
    var sorted = new TreeSet<>(statements);
    for (int first = 0; first < lines.size(); first++) {
      var code = new StringBuilder();
      for (int last = first; last < lines.size() && !lines.get(first).isBlank(); last++) {
        String sofar = code.append(squeezed(lines.get(last))).toString();
        String next = sorted.ceiling(sofar);
        if (next == null || !next.startsWith(sofar)) {
          break;
        } else if (next.equals(sofar)) {
          places
              .computeIfAbsent(next, _ -> new ArrayList<>())
              .add(IntStream.rangeClosed(first, last).boxed().toList());
          break;
        }
      }
    }
    return places;
  }

  private static String squeezed(String code) {
    return SPACE.matcher(code).replaceAll("");
  }
}
