package dev.cloudloom.graph.edit;

import dev.cloudloom.grammar.TextPatch;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.NodeGeometry;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.Placement;
import dev.cloudloom.graph.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** Puts a {@code cache} node between some outputs and everything that reads them. */
public final class CacheEdits {
  private CacheEdits() {}

  /**
   * Several outputs are packed into one vector, and each reader picks its own components.
   *
   * <pre>{@code
   * before: output color = sky * march.clear + march.light
   * after:  cached = cache(vec4(march.light, march.clear))
   *         output color = sky * cached.w + cached.xyz
   * }</pre>
   *
   * @param widths outputs of one node that is in no loop, with their numbers of floats: 4 at most
   * @param arguments further ones for the cache, such as {@code distance: clouds.distance}
   */
  public static void insert(
      Draft draft, SequencedMap<Pin, Integer> widths, List<String> arguments) {
    boolean nested = draft.graph().node(widths.firstEntry().getKey().node()).isNested();
    Draft.Mark mark = draft.mark();
    GraphNode source = WireEdits.named(draft, widths.firstEntry().getKey());
    if (nested) {
      NameEdits.rename(draft, source.id(), draft.names().apply("costly"));
      source = draft.graph().node(mark.now(widths.firstEntry().getKey().node()));
    }
    String name = draft.names().apply("cached");
    Map<Pin, String> readers = new HashMap<>();
    List<String> parts = new ArrayList<>();
    int used = 0;
    for (var output : widths.entrySet()) {
      Pin pin = new Pin(source.id(), output.getKey().port());
      String components = "." + "xyzw".substring(used, used + output.getValue());
      for (Wire wire : draft.graph().wiresFrom(source.id())) {
        if (wire.from().equals(pin)) {
          String suffix = draft.graph().input(wire.to()).suffix();
          readers.put(wire.to(), name + (widths.size() == 1 ? "" : components) + suffix);
        }
      }
      parts.add(source.reference(pin.port()));
      used += output.getValue();
    }
    List<String> all = new ArrayList<>(arguments);
    all.addFirst(
        parts.size() == 1 ? parts.getFirst() : "vec" + used + "(" + String.join(", ", parts) + ")");
    TextPatch patch = new TextPatch();
    MemberEdits.addBinding(
        patch, draft.graph(), "", name + " = cache(" + String.join(", ", all) + ")");
    PortEdits.write(draft, patch, readers);
    draft.apply(patch);
    if (draft.graph().layout().isPresent()) {
      double width = NodeGeometry.box(source, draft.position(source.id())).width();
      draft.placeNear(name, draft.position(source.id()).plus(width + Placement.GAP, 0));
    }
  }
}
