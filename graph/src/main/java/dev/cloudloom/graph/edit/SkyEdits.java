package dev.cloudloom.graph.edit;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.resolve.Catalogue;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.grammar.syntax.Handle;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.InputPort;
import dev.cloudloom.graph.NodeGeometry;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.Placement;
import dev.cloudloom.graph.Point;
import dev.cloudloom.graph.Wire;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Adds hero clouds, lobes and painted maps to a graph.
 *
 * <p>Each of them is a <i>link</i> of a chain: a node that takes the chain as its first input and
 * gives it back with something added. A new link goes last, just before the nodes that use the
 * chain. Those are found by the names of their inputs, so a user's own nodes can be among them.
 *
 * <pre>{@code
 * before: view = cloud_volume(clouds: low)
 * after:  hero_cloud = hero_cloud(clouds: low)
 *         view = cloud_volume(clouds: hero_cloud)
 * }</pre>
 */
public final class SkyEdits {
  private static final String CLOUDS = "clouds";

  private static final String WEATHER = "weather";

  /** The inputs of a node that reads a painted map. */
  public static final String MAP = "map";

  public static final String CENTER = "center";
  public static final String EXTENT = "extent";

  private static final String HERO_NODE = "hero_cloud";
  private static final String LOBE_NODE = "cloud_lobe";
  private static final String MAP_NODE = "painted_weather";

  private SkyEdits() {}

  public static boolean takesHeroes(GraphModel graph) {
    return !ends(graph, CLOUDS, HERO_NODE).isEmpty();
  }

  /** Selects the new node, and gives its id. */
  public static String addHero(Draft draft) {
    return link(draft, HERO_NODE, CLOUDS, ends(draft.graph(), CLOUDS, HERO_NODE));
  }

  /** Whether a node adds one cloud, with a place and a size along each axis. */
  public static boolean isHero(GraphNode node) {
    return addsShape(node, Type.VEC3);
  }

  /** Whether a node adds a ball of cloud. */
  public static boolean isLobe(GraphNode node) {
    return addsShape(node, Type.FLOAT);
  }

  private static boolean addsShape(GraphNode node, Type radius) {
    return node.input(CLOUDS).isPresent()
        && node.inputs().stream().anyMatch(input -> node.hasHandle(input, Handle.Kind.POSITION))
        && node.inputs().stream()
            .anyMatch(
                input ->
                    node.hasHandle(input, Handle.Kind.RADIUS)
                        && input.contract().accepts().contains(ValueType.of(radius)));
  }

  /** A hero's lobes are those that follow it directly in the chain. */
  public static List<GraphNode> lobesOf(GraphModel graph, GraphNode hero) {
    return GraphModel.reach(
            List.of(hero.id()),
            id ->
                readers(graph, id).stream()
                    .map(Pin::node)
                    .filter(next -> isLobe(graph.node(next)))
                    .toList())
        .stream()
        .skip(1)
        .map(graph::node)
        .toList();
  }

  public static Optional<GraphNode> heroOf(GraphModel graph, GraphNode lobe) {
    if (!isLobe(lobe)) {
      return Optional.empty();
    }
    return graph.nodes().stream()
        .filter(
            hero ->
                isHero(hero)
                    && lobesOf(graph, hero).stream().anyMatch(each -> each.id().equals(lobe.id())))
        .findFirst();
  }

  private static List<Pin> readers(GraphModel graph, String link) {
    return graph.wiresFrom(link).stream()
        .map(Wire::to)
        .filter(to -> to.port().equals(CLOUDS))
        .toList();
  }

  /** Selects the new node, and gives its id. */
  public static String addLobe(Draft draft, GraphNode hero) {
    List<GraphNode> lobes = lobesOf(draft.graph(), hero);
    return link(
        draft,
        LOBE_NODE,
        CLOUDS,
        readers(draft.graph(), (lobes.isEmpty() ? hero : lobes.getLast()).id()));
  }

  public static boolean takesMap(GraphModel graph) {
    return !ends(graph, WEATHER, MAP_NODE).isEmpty() || !mapNodes(graph).isEmpty();
  }

  /** The nodes that read a painted map. */
  public static List<GraphNode> mapNodes(GraphModel graph) {
    return graph.nodes().stream()
        .filter(
            node ->
                node.input(CENTER).isPresent()
                    && node.input(EXTENT).isPresent()
                    && node.input(MAP)
                        .filter(
                            map -> map.contract().accepts().contains(ValueType.Resource.TEXTURE2D))
                        .isPresent())
        .toList();
  }

  /** Gives the id of the new node, whose map is still its default. */
  public static String addMap(Draft draft) {
    return link(draft, MAP_NODE, WEATHER, ends(draft.graph(), WEATHER, MAP_NODE));
  }

  /**
   * Moves a node's map into a parameter.
   *
   * @param texture what the map is to be, unless it stays as it is
   */
  public static void exposeMap(Draft draft, String node, Optional<String> texture) {
    Draft.Mark mark = draft.mark();
    if (draft.graph().input(new Pin(node, MAP)).source() != null) {
      throw new InputException(
          "To be painted on, `" + MAP + "` must be unwired, or wired to a parameter");
    }
    texture.ifPresent(text -> PortEdits.set(draft, new Pin(node, MAP), text));
    ParameterEdits.promote(draft, new Pin(mark.now(node), MAP));
    String parameter =
        requireNonNull(draft.graph().input(new Pin(mark.now(node), MAP)).source()).node();
    NameEdits.rename(draft, parameter, draft.names().apply("weather_map"));
    draft.select(List.of());
  }

  /**
   * The inputs at which a chain is finished: those that feed no further link, on the way to the
   * output. Of several chains, it is the one that is written first.
   */
  private static List<Pin> ends(GraphModel graph, String chain, String link) {
    List<Catalogue.Entry> entries = graph.exists() ? graph.catalogue().named(link) : List.of();
    if (entries.isEmpty()) {
      return List.of();
    }
    List<ValueType> carried =
        entries.getFirst().types(entries.getFirst().syntax().inputs().getFirst().type());
    Set<String> used = graph.upstream(List.of(graph.output().id()));
    Predicate<Pin> takesChain =
        pin ->
            pin.port().equals(chain)
                && used.contains(pin.node())
                && graph.input(pin).contract().accepts().equals(carried);
    List<Pin> ends =
        graph.nodes().stream()
            .filter(node -> node.kind() == GraphNode.Kind.CALL && node.loop().isEmpty())
            .filter(node -> graph.wiresFrom(node.id()).stream().map(Wire::to).noneMatch(takesChain))
            .flatMap(node -> node.inputs().stream().map(node::pin).filter(takesChain))
            .toList();
    return ends.stream()
        .filter(
            end -> Objects.equals(graph.input(end).source(), graph.input(ends.getFirst()).source()))
        .toList();
  }

  /**
   * Frees a column before some inputs, and gives a place in it. A frame would not follow its nodes,
   * so where there are frames nothing moves.
   */
  private static Point makeRoom(Draft draft, List<Pin> inputs) {
    Point first =
        inputs.stream()
            .map(input -> draft.position(input.node()))
            .min(Comparator.comparingDouble(Point::x))
            .orElseThrow();
    double column = NodeGeometry.WIDTH + Placement.GAP;
    if (!draft.graph().frames().isEmpty()) {
      return first.plus(-column, 0);
    }
    draft.graph().nodes().stream()
        .map(GraphNode::id)
        .filter(id -> draft.position(id).x() >= first.x())
        .forEach(id -> draft.place(id, draft.position(id).plus(column, 0)));
    return first;
  }

  private static String link(Draft draft, String node, String chain, List<Pin> ends) {
    if (ends.isEmpty()) {
      throw new InputException("No node of this graph has an input `" + chain + "` to add it to");
    }
    Draft.Mark mark = draft.mark();
    InputPort old = draft.graph().input(ends.getFirst());
    Point corner = makeRoom(draft, ends);
    String id = NodeAddition.call(draft, draft.graph().catalogue().named(node).getFirst(), corner);
    var first = new Pin(id, chain);
    if (old.source() != null) {
      WireEdits.connect(draft, mark.output(old.source()), first, old.suffix());
    } else if (old.written() != null) {
      PortEdits.set(draft, first, old.written().span().text());
    }
    GraphNode added = draft.graph().node(id);
    ends.forEach(
        end ->
            WireEdits.connect(draft, added.pin(added.outputs().getFirst()), mark.input(end), ""));
    draft.placeNear(id, corner);
    return id;
  }
}
