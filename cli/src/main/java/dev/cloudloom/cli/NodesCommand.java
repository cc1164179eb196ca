package dev.cloudloom.cli;

import com.google.gson.GsonBuilder;
import dev.cloudloom.compiler.NodeInfo;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.Suggestions;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "nodes", description = "List the library's nodes, or describe one.")
final class NodesCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "WORD",
      arity = "0..1",
      description = "A node's name, or a word to find in names, categories and descriptions.")
  String word = "";

  @Option(names = "--json", description = "Print a JSON array, an object a node.")
  boolean json;

  /** A node and its overloads. These names are the keys of the JSON. */
  record NodeListing(String name, String category, String doc, List<NodeInfo> overloads) {}

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    List<NodeListing> all = entries();
    List<NodeListing> found = all.stream().filter(this::matches).toList();
    if (json) {
      out.println(JsonOutput.of(new GsonBuilder().setPrettyPrinting(), found));
    } else if (found.isEmpty()) {
      throw new InputException(
          "no node mentions `"
              + word
              + "`"
              + Suggestions.didYouMean(word, all.stream().map(NodeListing::name).toList()));
    } else {
      found.stream()
          .filter(this::isNamed)
          .forEach(entry -> entry.overloads().forEach(node -> describe(node, out)));
      list(found.stream().filter(entry -> !isNamed(entry)).toList(), out);
    }
  }

  private static List<NodeListing> entries() {
    var byName = new LinkedHashMap<String, NodeListing>();
    for (NodeInfo node : Graphs.compiler().nodes()) {
      byName
          .computeIfAbsent(
              node.name(),
              name -> new NodeListing(name, node.category(), node.doc(), new ArrayList<>()))
          .overloads()
          .add(node);
    }
    return List.copyOf(byName.values());
  }

  private boolean isNamed(NodeListing entry) {
    return entry.name().equalsIgnoreCase(word);
  }

  private boolean matches(NodeListing entry) {
    String text = entry.name() + "\n" + entry.category() + "\n" + entry.doc();
    return text.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT));
  }

  private static void describe(NodeInfo node, PrintWriter out) {
    out.println(node.signature());
    out.print(node.doc().indent(2));
    for (NodeInfo.Input input : node.inputs()) {
      describePart(input.name(), input.doc(), out);
    }
    for (NodeInfo.Output output : node.outputs()) {
      describePart("." + output.name(), output.doc(), out);
    }
    out.println();
  }

  private static void describePart(String name, String doc, PrintWriter out) {
    if (!doc.isEmpty()) {
      out.println("    " + name + ": " + doc.replace('\n', ' '));
    }
  }

  private static void list(List<NodeListing> entries, PrintWriter out) {
    int width = entries.stream().mapToInt(entry -> entry.name().length()).max().orElse(0);
    String category = "";
    for (NodeListing entry : entries) {
      if (!entry.category().equals(category)) {
        category = entry.category();
        out.println(category);
      }
      // Only the first sentence.
      String summary = entry.doc().replace('\n', ' ').split("(?<=\\.) ", 2)[0];
      out.println("  " + entry.name() + " ".repeat(width + 2 - entry.name().length()) + summary);
    }
  }
}
