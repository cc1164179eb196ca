package dev.cloudloom.compiler.check;

import dev.cloudloom.grammar.Source;
import dev.cloudloom.grammar.syntax.CloudFile;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Graph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Checks one file, or the library. Each checker is for one run. */
public final class Checker {
  private final Problems problems;
  private final Units units;
  private final Nodes nodes;

  public Checker(List<Source> library, Problems problems, Consumer<Path> reading) {
    this.problems = problems;
    this.units = new Units(library, Units.Reading.MIGRATED, problems, reading);
    this.nodes = new Nodes(units, problems);
  }

  /** Checks all of a file, and as much of its imports and the library as it uses. */
  public Checked check(Path file) {
    return check(units.load(file).stream().toList());
  }

  /** The same for text whose paths are relative to a folder. */
  public Checked check(Source source, Path folder) {
    return check(units.load(source, folder).stream().toList());
  }

  /** Has a later check tell the type of each expression; generic code has several. */
  public void observe(BiConsumer<Expression, ValueType> observer) {
    nodes.observer = observer;
  }

  /** Checks all of the library and the core. */
  public Checked checkLibrary() {
    return check(units.builtIn());
  }

  /** The files of the library, then the core. */
  public List<CloudFile> libraryFiles() {
    return units.builtIn().stream().map(Unit::file).toList();
  }

  private Checked check(List<Unit> files) {
    List<Instance> instances = new ArrayList<>();
    Optional<CheckedGraph> checked = Optional.empty();
    Map<String, Declaration> signatures = new HashMap<>();
    for (Unit unit : files) {
      for (Declaration node : unit.declarations()) {
        Declaration first = signatures.putIfAbsent(inputsOf(node), node);
        if (first != null) {
          problems.add(
              node.syntax.name().span(),
              "`"
                  + node.name()
                  + "` is already declared with these inputs, at "
                  + first.syntax.name().span()
                  + "; rename one");
        } else if (!unit.named(node.name()).contains(node)) {
          problems.add(
              node.syntax.name().span(),
              "at most "
                  + Unit.MOST_NAMESAKES
                  + " nodes of a file may share a name; rename this one");
        }
        instances.addAll(nodes.everyInstance(node));
      }
      Graph graph = unit.file().graph();
      if (graph != null) {
        checked = new Graphs(graph, unit, nodes, problems).check();
      }
    }
    nodes.finish();
    return new Checked(instances, checked);
  }

  /** What no two nodes may have in common, since no call could pick the second. */
  private static String inputsOf(Declaration node) {
    String file = node.name().startsWith("_") ? node.unit.file().source().name() : "";
    return file + node.header();
  }
}
