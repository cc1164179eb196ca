package dev.cloudloom.tuner;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.grammar.Source;
import dev.cloudloom.graph.DefinitionId;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.Placement;
import dev.cloudloom.graph.PortTypes;
import dev.cloudloom.graph.edit.CacheEdits;
import dev.cloudloom.graph.edit.Draft;
import dev.cloudloom.graph.edit.PortEdits;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One version of the graph being tuned. Its edits keep the comments and the layout. */
record GraphText(Compiler compiler, Path folder, GraphModel graph) {
  static GraphText of(Compiler compiler, Source source, Path folder) {
    return new GraphText(
        compiler, folder, GraphModel.of(source, compiler.catalogue(folder), DefinitionId.GRAPH));
  }

  Program compile() {
    return compiler.compile(graph.file().source(), folder, Overrides.NONE);
  }

  PortTypes types() {
    return PortTypes.of(graph, compiler.inspect(graph.file().source(), folder));
  }

  /** The caches in the graph's own body. */
  List<GraphNode> caches() {
    return graph.nodes().stream()
        .filter(node -> node.title().equals("cache") && node.input("detail").isPresent())
        .filter(node -> !node.isMuted())
        .toList();
  }

  GraphText withCache(CacheCandidate place, List<String> arguments) {
    return edited(draft -> CacheEdits.insert(draft, place.widths(), arguments));
  }

  /** With these settings in every cache. The screen domain has no use for {@code frames}. */
  GraphText with(CacheSettings settings, boolean onScreen) {
    String detail = BigDecimal.valueOf(settings.detail()).stripTrailingZeros().toPlainString();
    GraphText fine = withCacheInput("detail", detail);
    return onScreen ? fine : fine.withCacheInput("frames", Integer.toString(settings.frames()));
  }

  /** With an input of every cache set. */
  GraphText withCacheInput(String input, String value) {
    return edited(
        draft -> {
          Draft.Mark mark = draft.mark();
          caches().forEach(it -> PortEdits.set(draft, mark.input(new Pin(it.id(), input)), value));
        });
  }

  private GraphText edited(Consumer<Draft> edit) {
    var draft = new Draft(graph, Placement.of(graph, Map.of()), PortTypes.NONE);
    edit.accept(draft);
    return new GraphText(compiler, folder, draft.finish().graph());
  }
}
