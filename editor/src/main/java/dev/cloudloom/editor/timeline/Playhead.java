package dev.cloudloom.editor.timeline;

import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.preview.HeldValues;
import dev.cloudloom.editor.preview.ViewSettings;
import dev.cloudloom.editor.viewer.GestureDrag;
import dev.cloudloom.editor.viewer.PointerDrag;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.graph.Constant;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.InputPort;
import dev.cloudloom.graph.KeyQueries;
import dev.cloudloom.graph.SyntaxQueries;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The axis that the timeline shows, and where the preview is on it. */
final class Playhead {
  private static final double USUAL_SECONDS = 60;

  private final Document document;
  private final ViewSettings view;
  private final Runnable listener;
  private String along;
  private double zoom = 1;

  /**
   * It starts on the axis of the graph's first keys.
   *
   * @param listener told when the axis has changed
   */
  Playhead(Document document, ViewSettings view, Runnable listener) {
    this.document = document;
    this.view = view;
    this.listener = listener;
    along =
        KeyQueries.tracks(document.root()).stream()
            .map(track -> track.along().text())
            .findFirst()
            .orElse(KeyAxis.TIME);
  }

  List<String> parameters() {
    return SyntaxQueries.parameters(document.root().members()).stream()
        .filter(parameter -> parameter.kind() != Member.Parameter.Kind.OPTION)
        .map(parameter -> parameter.name().text())
        .toList();
  }

  Optional<InputPort> port(String parameter) {
    return Optional.of(parameter)
        .filter(document.root()::has)
        .flatMap(
            name -> document.presets().asShown(document.root().node(name)).input(GraphNode.VALUE));
  }

  Optional<Constant> shown(String parameter) {
    return port(parameter).flatMap(InputPort::constant);
  }

  /** Time, and each parameter that is one number. */
  List<String> axisNames() {
    return Stream.concat(
            Stream.of(KeyAxis.TIME),
            parameters().stream()
                .filter(
                    name ->
                        shown(name)
                            .filter(
                                value ->
                                    value.numbers().size() == 1
                                        && List.of(Scalar.FLOAT, Scalar.INT)
                                            .contains(value.type().scalar()))
                            .isPresent()))
        .toList();
  }

  void setAxis(String name) {
    along = name;
    listener.run();
  }

  /** Shows more or less of time. */
  void zoomBy(double times) {
    zoom = Math.clamp(zoom * times, 1 / 64.0, 64);
    listener.run();
  }

  KeyAxis axis() {
    return axisOf(axisNames().contains(along) ? along : KeyAxis.TIME);
  }

  KeyAxis axisOf(String name) {
    DoubleSummaryStatistics used =
        DoubleStream.concat(
                KeyQueries.tracks(document.root()).stream()
                    .filter(track -> track.along().text().equals(name))
                    .flatMap(track -> track.keys().stream())
                    .mapToDouble(Member.Keys.Key::position),
                loop().filter(_ -> name.equals(KeyAxis.TIME)).stream()
                    .flatMapToDouble(loop -> DoubleStream.of(loop.start(), loop.end())))
            .summaryStatistics();
    double low = Math.min(0, used.getMin());
    if (name.equals(KeyAxis.TIME)) {
      return new KeyAxis(name, low, Math.max(USUAL_SECONDS * zoom, used.getMax() * 1.1), false);
    }
    return port(name)
        .flatMap(input -> input.contract().limits())
        .map(
            range ->
                new KeyAxis(
                    name,
                    Math.min(range.low(), used.getMin()),
                    Math.max(range.high(), used.getMax()),
                    range.cyclic()))
        .orElse(new KeyAxis(name, low, Math.max(10 * zoom, used.getMax() * 1.1), false));
  }

  Optional<Member.Loop> loop() {
    return KeyQueries.loop(document.root());
  }

  /** Where the preview is on the axis. */
  double position() {
    KeyAxis axis = axis();
    if (axis.isTime()) {
      return view.timeInLoop();
    }
    // The picture's program may be an old one, so it is asked only for what keys or a drag decide.
    String name = axis.name();
    HeldValues held = view.held();
    boolean driven =
        held.values().containsKey(name)
            || (KeyQueries.keyedParameters(document.root()).contains(name)
                && !held.unkeyed().contains(name));
    return Optional.ofNullable(view.values().get(name))
        .filter(_ -> driven)
        .map(value -> value.number(0))
        .or(() -> shown(name).map(value -> value.numbers().getFirst()))
        .orElse(axis.low());
  }

  /** Along a parameter, this edits that parameter. */
  void moveTo(double position) {
    KeyAxis axis = axis();
    if (axis.isTime()) {
      view.setClock(view.pausedAt(position));
    } else {
      shown(axis.name())
          .ifPresent(
              old ->
                  document
                      .presets()
                      .setValue(
                          document.root().node(axis.name()),
                          GraphNode.VALUE,
                          old.with(0, position).text(false)));
    }
  }

  /** Moves the playhead. Along a parameter, that is one step to undo. Its points are positions. */
  PointerDrag scrub() {
    KeyAxis axis = axis();
    PointerDrag move = (at, shift) -> moveTo(axis.snapped(at.getX(), shift));
    return axis.isTime() ? move : new GestureDrag(document, move);
  }
}
