package dev.cloudloom.compiler.live;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Rewriter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.ir.Walk;
import dev.cloudloom.compiler.pass.simplify.RemoveDeadVariables;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Layer;
import dev.cloudloom.compiler.program.Preview;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.RenderPass;
import dev.cloudloom.compiler.program.RenderState;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A graph as a game draws it: a pass for each cache, and a display that reads their keyframes. It
 * is data, and the same on every host. Each program is compiled like any other.
 *
 * <p>In each frame, a player does this for each cache and then draws the display:
 *
 * <ol>
 *   <li>It gives the time and the watched uniforms' values to the cache's {@link
 *       KeyframeScheduler}.
 *   <li>If a keyframe starts, it sets the pass's uniforms to that keyframe's inputs, and copies the
 *       textures' settings. They then stay as they are until the next one starts.
 *   <li>It draws the scheduler's tiles into that keyframe's image.
 *   <li>It sets the display's {@link CacheUniforms}. The screen domain's pass reads some of them
 *       too, so there it sets them before drawing.
 * </ol>
 *
 * @param display of the graph's own kind, with its parameters and then the caches' uniforms
 */
public record LivePlan(Program display, List<CachePlan> caches) {
  /** How a host shares the screen domain between cameras. The other domains serve them all. */
  public enum Cameras {
    /** Each camera has keyframes of its own. */
    SEPARATE,
    /** One camera has them, and the display computes the value exactly for any other. */
    SHARED
  }

  /**
   * A plan and its clock, for a host that keeps the time. No program reads {@code time}. A pass
   * takes the clock's uniforms as they will be at its keyframe's time, if the rates stay.
   *
   * @param clock with the graph's exact picture as its program, on the same motions
   */
  public record Clocked(LivePlan plan, Clock clock) {}

  /**
   * The plan of the picture of a program as the front end made it; empty if no cache needs a pass.
   */
  public static Optional<LivePlan> of(Program program, Cameras cameras) {
    return withLayers(program.withoutLayers(), cameras);
  }

  /**
   * The same for a host that draws a sky's layers too. The display has them, reading the caches.
   */
  public static Optional<LivePlan> withLayers(Program program, Cameras cameras) {
    if (!CacheSite.isAnyIn(program.allRoots())) {
      return Optional.empty();
    }
    List<Value> roots = CacheSite.exposed(program.allRoots());
    Set<String> taken = new HashSet<>();
    program.parameters().forEach(parameter -> taken.add(parameter.name()));
    Walk.uniforms(roots).forEach(parameter -> taken.add(parameter.name()));
    Names names = new Names(taken::contains);
    // No name of the graph's starts with a prefix, so a player can work the uniforms' names out.
    Names prefixes =
        new Names(prefix -> taken.stream().anyMatch(name -> name.startsWith(prefix + "_")));

    if (BufferPasses.isAnyIn(roots)) {
      return Optional.of(BufferPasses.plan(program, roots, names, prefixes));
    }
    Builder ir = new Builder();
    Map<CacheSite, KeyframeLayout> layouts = new HashMap<>();
    List<CachePlan> caches = new ArrayList<>();
    Settings uniforms = Settings.NONE;
    for (List<CacheSite> alike : CacheSite.find(roots, program.kind(), program.preview().mesh())) {
      CacheSite site = alike.getFirst();
      String name = prefixes.fresh("cache", "");
      CacheUniforms own = CacheUniforms.named(name, names);
      KeyframeLayout layout =
          switch (site.domain()) {
            case DOME -> new DomeLayout(ir, site, own);
            case PLANE -> new PlaneLayout(ir, site, own, program.kind());
            case SCREEN -> new ScreenLayout(ir, site, own, cameras, program.distance() != null);
            case TABLE -> throw new IllegalStateException("a table needs no cache");
          };
      List<Value> drawn =
          RemoveDeadVariables.apply(
              List.of(KeyframePass.of(layout, program.kind()), ir.bool(false)));
      caches.add(
          CachePlan.of(
              name, site, asCanvas(reading(program.withRoots(drawn), own.blanks()), name), own));
      alike.forEach(reader -> layouts.put(reader, layout));
      uniforms = uniforms.with(own.blanks());
    }
    if (caches.isEmpty()) {
      return Optional.empty();
    }
    Program display =
        withQuickForeground(
            program.withAllRoots(CacheReads.of(ir, roots, layouts, program.distance() != null)),
            ir);
    display = display.withAllRoots(RemoveDeadVariables.apply(display.allRoots()));
    return Optional.of(new LivePlan(atFullSize(reading(display, uniforms)), List.copyOf(caches)));
  }

  /** Cloud before the scene then has the shapes that the keyframes have, and costs less. */
  private static Program withQuickForeground(Program display, Builder ir) {
    Map<Layer, Value> layers = new HashMap<>(display.layers());
    QuickerValues quicker = new QuickerValues(ir);
    layers.replaceAll(
        (layer, exact) -> layer == Layer.SHADOW ? exact : quicker.run(List.of(exact)).getFirst());
    return display.copy(parts -> parts.layers = layers);
  }

  /** This plan with each of its programs transformed, as by a target's first passes. */
  public LivePlan map(UnaryOperator<Program> transform) {
    return new LivePlan(
        transform.apply(display),
        caches.stream().map(cache -> cache.withPass(transform.apply(cache.pass()))).toList());
  }

  /**
   * Adds one clock to this plan and to the exact program that it was made from.
   *
   * @param addClock the target's own step for that. It is given all the programs' roots as one
   */
  public Clocked clocked(Program exact, Function<Program, Clock> addClock) {
    List<Program> programs = new ArrayList<>(List.of(exact, display));
    caches.forEach(cache -> programs.add(cache.pass()));
    Builder joint = new Builder();
    List<Value> all = new ArrayList<>();

    programs.forEach(program -> all.addAll(new Rewriter(joint).run(program.allRoots())));
    Clock clock = addClock.apply(exact.withRoots(all));

    Map<Parameter, Setting> motions = new LinkedHashMap<>();
    clock
        .uniforms()
        .forEach(uniform -> motions.put(uniform, clock.program().defaults().get(uniform)));
    List<Value> left = new ArrayList<>(clock.program().roots());
    programs.replaceAll(
        program -> {
          List<Value> own = left.subList(0, program.allRoots().size());
          Program clocked =
              program
                  .withAllRoots(RemoveDeadVariables.apply(List.copyOf(own)))
                  .withMore(new Settings(motions));
          own.clear();
          return clocked;
        });
    List<CachePlan> clockedCaches = new ArrayList<>();
    caches.forEach(
        cache -> clockedCaches.add(cache.withPass(programs.get(2 + clockedCaches.size()))));
    return new Clocked(
        new LivePlan(programs.get(1), List.copyOf(clockedCaches)),
        new Clock(programs.getFirst(), clock.motions(), clock.uniforms(), clock.choices()));
  }

  /** A program with only the bakes that it reads, and with those of some uniforms that it reads. */
  static Program reading(Program program, Settings uniforms) {
    Set<Parameter> read = Walk.uniforms(program.allRoots());
    Map<Parameter, Setting> used = new LinkedHashMap<>(uniforms.values());
    used.keySet().retainAll(read);
    return program
        .withEarlierPasses(RenderPass.neededFor(read, program.earlierPasses()))
        .withMore(new Settings(used));
  }

  static Program asCanvas(Program program, String cache) {
    Map<Parameter, Setting> own = new LinkedHashMap<>(program.defaults().values());
    own.keySet().removeAll(Scene.parameters(program.kind()));
    return program.copy(
        parts -> {
          parts.name = program.name() + "_" + cache;
          parts.kind = Kind.CANVAS;
          parts.defaults = new Settings(own).with(Scene.defaults(Kind.CANVAS));
          parts.presets = List.of();
          parts.state =
              new RenderState(RenderState.Blend.OPAQUE, RenderState.Cull.NONE, false, false, 1);
          parts.preview = Preview.DEFAULT;
          parts.queries = List.of();
        });
  }

  /**
   * A display is cheap and its keyframes are coarse already, so {@code downscale} only blurs it.
   */
  static Program atFullSize(Program program) {
    RenderState state = program.state();
    return program.copy(
        parts -> {
          parts.state =
              new RenderState(
                  state.blend(), state.cull(), state.depthTest(), state.depthWrite(), 1);
          parts.queries = List.of();
        });
  }
}
