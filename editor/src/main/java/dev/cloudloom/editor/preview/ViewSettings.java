package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Kind;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.types.ValueType;
import dev.cloudloom.editor.document.BackgroundWorker;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.PreviewProgram;
import dev.cloudloom.graph.Constant;
import dev.cloudloom.graph.KeyQueries;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.edit.ValueBlock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the preview shows of a document: which output, camera, seeds and time. None of it is in the
 * file. It belongs to the document's thread.
 */
public final class ViewSettings implements AutoCloseable {
  private final Document document;
  private final List<Runnable> listeners = new ArrayList<>();
  private final BackgroundWorker worker;
  private final OutputCompiler outputCompiler;

  private Settings scene = Settings.NONE;
  private HeldValues held = HeldValues.NONE;
  private int instances = 1;
  private PlaybackClock clock = PlaybackClock.at(0, true);
  private boolean wantsGround;

  /**
   * The picture over the ground, kept while its roots stay the same so that nothing is compiled.
   */
  private PreviewSubject.@Nullable Finished ground;

  private List<Value> groundOf = List.of();
  private @Nullable Pin output;
  private @Nullable PreviewSubject inner;
  private @Nullable PreviewSubject subject;

  public ViewSettings(Document document, Executor owner) {
    this.document = document;
    worker = new BackgroundWorker("tap", owner);
    outputCompiler = new OutputCompiler(document.compiler());
    document.on(Document.Event.CODE, worker::interrupt);
    document.on(Document.Event.PREVIEW, this::changed);
    document.on(Document.Event.TEXT, this::changed);
    document.on(Document.Event.PRESET, this::presetChanged);
    document.on(Document.Event.PAINT, this::changed);
    document.on(Document.Event.VIEW, () -> showOutput(null));
    document.on(Document.Event.GRAPH, () -> tap(false));
    changed();
  }

  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  private void changed() {
    PreviewProgram preview = document.preview();
    PreviewSubject plain = inner != null ? inner : preview == null ? null : pictureOf(preview);
    subject =
        plain == null
            ? null
            : plain.with(overrides().apply(plain.program())).with(held.in(plain.program()));
    listeners.forEach(Runnable::run);
  }

  private PreviewSubject pictureOf(PreviewProgram preview) {
    Program program = preview.program();
    if (!showsGround()) {
      return PreviewSubject.of(program, preview.settings());
    }
    if (ground == null || !program.allRoots().equals(groundOf)) {
      ground = GroundView.of(program);
      groundOf = program.allRoots();
    }
    return new PreviewSubject(program, List.of(ground), preview.settings());
  }

  /** Whether the graph draws anything on a scene: a shadow or a foreground. */
  public boolean hasLayers() {
    PreviewProgram preview = document.preview();
    return preview != null && !preview.program().layers().isEmpty();
  }

  public boolean showsGround() {
    return wantsGround && hasLayers();
  }

  /** Shows a sky over a plain ground, with its shadow and its foreground. */
  public void showGround(boolean shown) {
    wantsGround = shown;
    changed();
  }

  /** Null until the graph has compiled once. */
  public @Nullable PreviewSubject subject() {
    return subject;
  }

  /**
   * The settings that the shown preset and the camera now override, as a function that any thread
   * may call.
   */
  public Function<Program, Settings> overrides() {
    return ShownOverrides.of(document, document.presets().allShown(), scene);
  }

  /** The same as it would be after choosing a preset. */
  Function<Program, Settings> overridesWith(String preset) {
    return ShownOverrides.of(document, document.presets().allShownWith(preset), sceneUnder(preset));
  }

  /** Choosing a preset that has a sun takes the preview's sun back from the pointer. */
  private Settings sceneUnder(String preset) {
    Set<String> listed = ValueBlock.preset(preset).values(document.root()).keySet();
    return scene.only(
        scene.values().keySet().stream().filter(each -> !listed.contains(each.name())).toList());
  }

  private void presetChanged() {
    if (document.presets().original().isEmpty()) {
      scene = sceneUnder(document.presets().shown());
    }
    changed();
  }

  public PlaybackClock clock() {
    return clock;
  }

  /** Moving in time lets all keys play again. */
  public void setClock(PlaybackClock next) {
    setClock(next, HeldValues.NONE);
  }

  public void setClock(PlaybackClock next, HeldValues values) {
    clock = next;
    held = values;
    changed();
  }

  public HeldValues held() {
    return held;
  }

  public void hold(HeldValues values) {
    if (!values.equals(held)) {
      setClock(clock, values);
    }
  }

  /** A clock for scrubbing. It stops just short of the loop's end, which would show its start. */
  public PlaybackClock pausedAt(double seconds) {
    return PlaybackClock.at(
        KeyQueries.loop(document.root())
            .map(loop -> Math.min(seconds, loop.end() * (1 - 1e-6)))
            .orElse(seconds),
        false);
  }

  /** The seconds on the keys, which go back to the start at the end of the graph's loop. */
  public double timeInLoop() {
    double now = clock.now();
    return KeyQueries.loop(document.root())
        .filter(loop -> now >= loop.end() && loop.end() > loop.start())
        .map(loop -> loop.start() + (now - loop.start()) % (loop.end() - loop.start()))
        .orElse(now);
  }

  /** The value that each parameter has in the picture, with its keys, by name. Not resources. */
  public Map<String, Literal> values() {
    Map<String, Literal> values = new HashMap<>();
    if (subject != null) {
      Settings set = subject.settings();
      Settings played = set.with(subject.program().timeline().valuesAt(set, clock.now()));
      for (Parameter parameter : subject.program().parameters()) {
        if (played.get(parameter) instanceof Literal value) {
          values.put(parameter.name(), value);
        }
      }
    }
    return values;
  }

  /** How many pictures stand side by side, if the graph has a seed. */
  public int instances() {
    return instances;
  }

  public void setInstances(int count) {
    instances = count;
    changed();
  }

  /** Null for a canvas. */
  public @Nullable OrbitCamera orbit() {
    PreviewSubject subject = subject();
    return subject == null || subject.program().kind() == Kind.CANVAS
        ? null
        : OrbitCamera.of(subject.settings());
  }

  /** Moves the camera or the sun, in the preview alone. */
  public void move(UnaryOperator<OrbitCamera> change) {
    OrbitCamera orbit = orbit();
    if (orbit != null) {
      scene = scene.with(change.apply(orbit).changesFrom(orbit));
      changed();
    }
  }

  public boolean isMoved() {
    return !scene.values().isEmpty();
  }

  public void resetView() {
    scene = Settings.NONE;
    changed();
  }

  /** Writes the camera and the sun into the file's {@code preview} block. */
  public void keepView() {
    Map<String, String> texts = texts(scene, Scene.parameters(Kind.SKY));
    if (document.editRoot("Keep the view", draft -> ValueBlock.PREVIEW.set(draft, texts))) {
      resetView();
    }
  }

  /** The preview's sun, as a preset would list it; nothing for a canvas. */
  public Map<String, String> sunTexts() {
    return subject == null ? Map.of() : texts(subject.settings(), Scene.SUN);
  }

  private static Map<String, String> texts(Settings settings, List<Parameter> parameters) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (Parameter parameter : parameters) {
      if (settings.values().get(parameter) instanceof Literal literal) {
        List<Double> numbers =
            IntStream.range(0, literal.type().components())
                .mapToObj(i -> Math.rint(literal.number(i) * 1000) / 1000)
                .toList();
        texts.put(
            parameter.name(), new Constant(ValueType.of(literal.type()), numbers).text(false));
      }
    }
    return texts;
  }

  /** The output that the preview shows in place of the graph's picture. */
  public @Nullable Pin output() {
    return output;
  }

  /** Shows an output of the definition being viewed, or for null, the graph's picture. */
  public void showOutput(@Nullable Pin pin) {
    output = pin;
    if (pin == null) {
      inner = null;
    }
    tap(true);
    changed();
  }

  private void tap(boolean first) {
    Pin pin = output;
    if (pin == null || !document.root().syntaxErrors().isEmpty()) {
      return;
    } else if (!document.graph().has(pin.node())) {
      showOutput(null);
      return;
    }
    var request = OutputCompiler.Request.of(document, List.of(pin));
    worker.run(
        0,
        () -> {
          OutputCompiler.Result result = outputCompiler.tap(request);
          return () -> {
            if (pin.equals(output) && result != null) {
              inner = result.subject();
              changed();
            } else if (pin.equals(output) && (first || inner == null)) {
              showOutput(null);
              document.tell(
                  request.isReachable()
                      ? "Only a number, a vector or a colour that has no error can be previewed"
                      : "Enter this node from a graph, which gives it its inputs, to preview its inside");
            }
          };
        });
  }

  public boolean isBusy() {
    return worker.isBusy();
  }

  @Override
  public void close() {
    worker.close();
  }
}
