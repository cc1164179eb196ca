package dev.cloudloom.compiler.live;

import dev.cloudloom.compiler.analysis.Quads;
import dev.cloudloom.compiler.analysis.Rates;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Expr;
import dev.cloudloom.compiler.ir.Function;
import dev.cloudloom.compiler.ir.IrText;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.calls.Inliner;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.RenderPass.Domain;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.grammar.InputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One {@code cache} node.
 *
 * @param call of its {@link Marker}, whose arguments are the node's inputs in order
 * @param isColor whether the value has straight alpha
 * @param readsScene whether the cache's pass depends on the distance of the scene
 */
public record CacheSite(Value call, Domain domain, boolean isColor, boolean readsScene) {
  /** The most caches in a graph. Each takes three images, and a phone has few samplers. */
  static final int MOST_SITES = 4;

  private static final List<String> INPUTS =
      List.of(
          "value",
          "distance",
          "opacity",
          "velocity",
          "reach",
          "domain",
          "detail",
          "frames",
          "travel",
          "active");

  /** The same roots with every cache at the top level: the nodes that hold one are inlined. */
  static List<Value> exposed(List<Value> roots) {
    Set<Function> holders = new HashSet<>();
    for (Function function : Walk.functions(roots)) {
      for (Value value : function.body()) {
        if (isMarker(value)
            || BufferPasses.isRead(value)
            || (value.expr() instanceof Expr.Call call && holders.contains(call.function()))) {
          holders.add(function);
        }
      }
    }
    return Inliner.inline(roots, holders::contains);
  }

  /** Throws {@link InputException}, at the node, for a cache that no pass could draw. */
  public static void check(List<Value> roots, Kind kind, Preview.Mesh mesh) {
    if (BufferPasses.isAnyIn(roots)) {
      BufferPasses.check(exposed(roots));
    } else if (isAnyIn(roots)) {
      find(exposed(roots), kind, mesh);
    }
  }

  /** Whether they hold a cache or a buffer. */
  public static boolean isAnyIn(List<Value> roots) {
    return Walk.finds(roots, value -> isMarker(value) || BufferPasses.isRead(value));
  }

  /**
   * The caches of {@link #exposed} roots that need a pass, in groups that can share one. One that
   * no pixel changes is hoisted like any other such work, and one that is never active is ignored.
   * One inside another's value is drawn with that one, and has a pass of its own only if a screen
   * cache falls back to it.
   */
  static Collection<List<CacheSite>> find(List<Value> roots, Kind kind, Preview.Mesh mesh) {
    Rates rates = Rates.of(roots);
    Map<String, List<CacheSite>> groups = new LinkedHashMap<>();
    for (Value call :
        Walk.values(roots, _ -> true, v -> isMarker(v) ? fallback(v, kind, mesh) : v.operands())) {
      if (isMarker(call)
          && !rates.rate(call.operand(0)).isUniform()
          && !input(call, "active").isAll(0)) {
        if (!call.isClosed()) {
          throw new InputException(
              call.origin(),
              "a `cache` holds one value a pixel, so it cannot be inside a loop or a field that a march samples; cache the loop's result");
        }
        boolean isColor = Marker.CACHE_COLOR.isCalledBy(call);
        Domain domain = domain(call, kind, mesh);
        List<Value> drawn = drawn(call, domain);
        CacheSite site =
            new CacheSite(call, domain, isColor, Walk.finds(drawn, CacheSite::isScene));
        site.checkInputs(drawn, kind, rates);
        groups.computeIfAbsent(site.keyframeText(drawn), _ -> new ArrayList<>()).add(site);
        if (groups.size() > MOST_SITES) {
          throw new InputException(
              call.origin(),
              "a graph has at most " + MOST_SITES + " caches; cache several values as one vector");
        }
      }
    }
    return groups.values();
  }

  /** The value of a screen cache, if that is itself cached. */
  private static List<Value> fallback(Value call, Kind kind, Preview.Mesh mesh) {
    Value value = input(call, "value");
    return value.expr() instanceof Expr.Result(Value inner, _)
            && isMarker(inner)
            && domain(call, kind, mesh) == Domain.SCREEN
        ? List.of(value)
        : List.of();
  }

  /**
   * What a keyframe would hold, as text. It is the same for a sky's background and foreground,
   * which differ only in what is in the way, and for a map that is read in several places.
   */
  private String keyframeText(List<Value> drawn) {
    Value far = new Builder().number(Scene.FAR);
    List<Value> unblocked = readsScene ? replaced(drawn, CacheSite::isScene, far) : drawn;
    return isColor + IrText.of(unblocked);
  }

  /** The roots of a cache's pass: its inputs, less its reach and the place where a map is read. */
  private static List<Value> drawn(Value call, Domain domain) {
    List<Value> inputs = new ArrayList<>(call.operands());
    inputs.remove(INPUTS.indexOf("reach"));
    Value place = place(call, domain).orElse(null);
    Builder ir = new Builder();
    Value origin = ir.tuple(List.of(ir.constant(Type.VEC2, 0)));
    return RemoveDeadVariables.apply(
        place == null ? inputs : replaced(inputs, place::equals, origin));
  }

  private static List<Value> replaced(List<Value> roots, Predicate<Value> chosen, Value by) {
    return new Rewriter() {
      @Override
      protected Value rewrite(Value old) {
        return chosen.test(old) ? new Rewriter(ir).run(List.of(by)).getFirst() : super.rewrite(old);
      }
    }.run(roots);
  }

  private static boolean isScene(Value value) {
    return value.expr() instanceof Expr.Input(Builtin builtin) && builtin == Builtin.SCENE_DISTANCE;
  }

  /** For a {@code cache_map}, the call of {@link Marker#MAP_PLACE} that says where it is read. */
  Optional<Value> place() {
    return place(call, domain);
  }

  private static Optional<Value> place(Value call, Domain domain) {
    if (domain != Domain.PLANE) {
      return Optional.empty();
    }
    Predicate<Value> isPlace = Marker.MAP_PLACE::isCalledBy;
    return Walk.values(
            List.of(input(call, "value")),
            _ -> true,
            v -> isMarker(v) || isPlace.test(v) ? List.of() : v.operands())
        .stream()
        .filter(isPlace)
        .findFirst();
  }

  Value active() {
    return input(call, "active");
  }

  Value value() {
    return input(call, "value");
  }

  Value distance() {
    return input(call, "distance");
  }

  Value opacity() {
    return input(call, "opacity");
  }

  Value velocity() {
    return input(call, "velocity");
  }

  Value reach() {
    return input(call, "reach");
  }

  double detail() {
    return constant(call, "detail", 0.05, 4);
  }

  int frames() {
    return (int) constant(call, "frames", 1, 1024);
  }

  double travel() {
    return constant(call, "travel", 1e-3, 1e7);
  }

  private void checkInputs(List<Value> drawn, Kind kind, Rates rates) {
    var _ = List.of(detail(), frames(), travel());
    if (!rates.rate(velocity()).isUniform()) {
      throw new InputException(
          call.origin(), "a cache's `velocity` must be the same for every pixel");
    }
    if (!rates.rate(active()).isUniform()) {
      throw new InputException(
          call.origin(), "a cache's `active` must be the same for every pixel");
    } else if (domain != Domain.SCREEN && !active().isAll(1)) {
      throw new InputException(
          call.origin(),
          "only a cache in the screen domain can be switched off, since the others take time to fill; remove `active`");
    } else if (domain == Domain.PLANE && kind == Kind.SKY && place().isEmpty()) {
      throw new InputException(
          call.origin(), "a sky has no plane of its own; use `cache_map`, or leave `domain` at 0");
    }
    String where = "a cache in the " + domain.word() + " domain ";
    for (Value value : Walk.everything(drawn)) {
      if (Quads.isDerivative(value) && domain != Domain.SCREEN) {
        throw refusal(where + "has no screen, so it cannot take a derivative");
      } else if (value.expr() instanceof Expr.Input(Builtin builtin) && !knows(builtin, kind)) {
        throw refusal(where + "cannot read `" + builtin.word() + "`");
      } else if (value.expr() instanceof Expr.Uniform(Parameter parameter)
          && (parameter.storage() == Parameter.Storage.INSTANCE
              || parameter.equals(Scene.SPRITE))) {
        throw refusal("all instances share a cache, so it cannot read `" + parameter.name() + "`");
      }
    }
  }

  /** Whether a built-in has a meaning at a texel of this domain. */
  private boolean knows(Builtin builtin, Kind kind) {
    return switch (builtin) {
      case TIME, SCREEN_PIXEL, SUN_DIRECTION, SUN_COLOR -> true;
      case CAMERA -> domain != Domain.PLANE || kind == Kind.SKY;
      case DIRECTION, SCENE_DISTANCE -> domain != Domain.PLANE;
      case WORLD -> place().isEmpty();
      case CAMERA_2D -> true;
      case POSITION -> domain == Domain.PLANE && place().isEmpty();
      case HDR_OUTPUT, UV, PIXEL, RESOLUTION, SPRITE_REGION, SPRITE_TINT, COLUMN, ROW -> false;
    };
  }

  private InputException refusal(String cause) {
    return new InputException(call.origin(), cause + "; move that after the cache");
  }

  private static Domain domain(Value call, Kind kind, Preview.Mesh mesh) {
    boolean flat = kind == Kind.CANVAS || (kind == Kind.SURFACE && mesh == Preview.Mesh.PLANE);
    Domain usual = flat ? Domain.PLANE : kind == Kind.SKY ? Domain.DOME : Domain.SCREEN;
    Domain domain =
        List.of(usual, Domain.DOME, Domain.PLANE, Domain.SCREEN)
            .get((int) constant(call, "domain", 0, 3));
    if (kind == Kind.CANVAS && domain != Domain.PLANE) {
      throw new InputException(
          call.origin(),
          "a " + kind.word() + " has no " + domain.word() + " domain; leave `domain` at 0");
    }
    return domain;
  }

  private static double constant(Value call, String name, double low, double high) {
    Value value = input(call, name);
    if (Walk.finds(
        List.of(value),
        v -> v.isLeaf() && (v.expr() instanceof Expr.Uniform || v.expr() instanceof Expr.Input))) {
      throw new InputException(
          call.origin(),
          "a cache's `" + name + "` must be a constant; to vary it, change `param` to `option`");
    }
    return Math.clamp(Interpreter.constant(value).number(0), low, high);
  }

  private static Value input(Value call, String name) {
    return call.operand(INPUTS.indexOf(name));
  }

  static boolean isMarker(Value value) {
    return Marker.CACHE.isCalledBy(value) || Marker.CACHE_COLOR.isCalledBy(value);
  }
}
