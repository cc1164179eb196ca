package dev.cloudloom.editor.preview;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.compiler.CapturedValues;
import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.resolve.Catalogue;
import dev.cloudloom.editor.document.Breadcrumb;
import dev.cloudloom.editor.document.Document;
import dev.cloudloom.editor.document.PreviewProgram;
import dev.cloudloom.editor.preview.PreviewSubject.Channel;
import dev.cloudloom.grammar.Span;
import dev.cloudloom.grammar.syntax.Expression;
import dev.cloudloom.grammar.syntax.Member;
import dev.cloudloom.graph.GraphModel;
import dev.cloudloom.graph.GraphNode;
import dev.cloudloom.graph.OutputPort;
import dev.cloudloom.graph.Pin;
import dev.cloudloom.graph.PreviewSource;
import dev.cloudloom.graph.SyntaxQueries;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a program that shows outputs of nodes inside a graph, for thumbnails and the preview.
 * While only values change it gives the same channels, so that nothing is compiled again. It
 * belongs to one thread.
 */
final class OutputCompiler {
  private final Compiler compiler;
  private @Nullable Request last;
  private @Nullable PreviewSource lastText;
  private @Nullable Result result;

  /** Whether some number had to stay a constant, so that changing any needs a compile. */
  private boolean fixed;

  /** A snapshot of a document. The node of the outputs stands for its first input. */
  record Request(GraphModel root, List<Breadcrumb> trail, Path folder, List<Pin> outputs) {
    static Request of(Document document, List<Pin> outputs) {
      return new Request(document.root(), document.trail(), document.folder(), outputs);
    }

    /** Whether the graph reaches what is being viewed, by calls that give it its inputs. */
    boolean isReachable() {
      return root.exists()
          && trail.getFirst().definition().isGraph()
          && trail.stream().skip(1).noneMatch(crumb -> crumb.via().isEmpty());
    }
  }

  /** The outputs that have a picture, in the order of the subject's channels. */
  record Result(PreviewSubject subject, List<Pin> outputs) {}

  OutputCompiler(Compiler compiler) {
    this.compiler = compiler;
  }

  /** Null if none of the outputs has a picture. The text must have no syntax error. */
  @SuppressWarnings("ReferenceEquality") // a new model of the same text means that a file changed
  @Nullable Result tap(Request request) {
    if (!request.isReachable()) {
      return null;
    }
    List<String> kept =
        request.trail().size() > 1
            ? List.of(request.trail().get(1).via())
            : request.outputs().stream().map(Pin::node).toList();
    PreviewSource text =
        PreviewSource.of(request.root(), kept.stream().filter(request.root()::has).toList());
    boolean sameCode =
        last != null
            && lastText != null
            && (last.root() == request.root() || !last.root().text().equals(request.root().text()))
            && last.trail().equals(request.trail())
            && last.outputs().equals(request.outputs())
            && lastText.code().equals(text.code())
            && (!fixed || lastText.values().equals(text.values()));
    if (!sameCode || !requireNonNull(lastText).otherValues().equals(text.otherValues())) {
      Result fresh = compile(request, text);
      result =
          sameCode && fresh != null && result != null && isAlike(fresh, result)
              ? new Result(
                  new PreviewSubject(
                      fresh.subject().program(),
                      result.subject().channels(),
                      fresh.subject().settings()),
                  result.outputs())
              : fresh;
    }
    last = request;
    lastText = text;
    if (result == null) {
      return null;
    }
    PreviewSubject subject = result.subject();
    return new Result(
        subject.with(
            new PreviewProgram(subject.program(), Settings.NONE).with(text.values()).settings()),
        result.outputs());
  }

  private static boolean isAlike(Result a, Result b) {
    Program first = a.subject().program();
    Program second = b.subject().program();
    return a.outputs().equals(b.outputs())
        && first.parameters().equals(second.parameters())
        && first.preview().equals(second.preview());
  }

  private record Attempt(@Nullable Result result, boolean faultless) {
    int size() {
      return result == null ? 0 : result.outputs().size();
    }
  }

  private @Nullable Result compile(Request request, PreviewSource text) {
    Attempt tunable = attempt(request, text.text());
    Attempt constant = tunable.faultless() ? tunable : attempt(request, text.fixed());
    fixed = constant.size() > tunable.size();
    return (fixed ? constant : tunable).result();
  }

  private Attempt attempt(Request request, String text) {
    GraphModel root = request.root().withText(text);
    GraphModel graph = root;
    List<Span> calls = new ArrayList<>();
    for (Breadcrumb crumb : request.trail().subList(1, request.trail().size())) {
      Expression call = graph.has(crumb.via()) ? graph.node(crumb.via()).origin().value() : null;
      if (call == null) {
        return new Attempt(null, true);
      }
      calls.add(SyntaxQueries.unmuted(call).span());
      Catalogue.Entry foreign = crumb.foreign();
      graph = foreign == null ? root.view(crumb.definition()) : GraphModel.of(foreign);
    }
    Map<Pin, OutputPlace> places = new LinkedHashMap<>();
    for (Pin output : request.outputs()) {
      if (graph.has(output.node())) {
        place(graph, graph.node(output.node()), output.port())
            .ifPresent(place -> places.put(output, place));
      }
    }
    Set<Span> spans = places.values().stream().map(OutputPlace::span).collect(Collectors.toSet());
    CapturedValues tapped =
        spans.isEmpty()
            ? null
            : compiler.tap(root.file().source(), request.folder(), calls, spans).orElse(null);
    if (tapped == null) {
      return new Attempt(null, true);
    }
    Program program = tapped.program();
    Map<Pin, Channel> channels = new LinkedHashMap<>();
    places.forEach(
        (output, place) ->
            tapped.taps().getOrDefault(place.span(), List.of()).stream()
                .skip(place.slot())
                .findFirst()
                .flatMap(tap -> tap)
                .ifPresent(
                    tap ->
                        channels.put(
                            output,
                            calls.isEmpty() && output.node().equals(root.output().id())
                                ? new PreviewSubject.Finished(program.color(), program.discard())
                                : new PreviewSubject.Inner(tap))));
    return new Attempt(
        channels.isEmpty()
            ? null
            : new Result(
                new PreviewSubject(program, List.copyOf(channels.values()), program.defaults()),
                List.copyOf(channels.keySet())),
        tapped.faultless());
  }

  /** Where an output is lowered, and which of the results there it is. */
  private record OutputPlace(Span span, int slot) {}

  private static Optional<OutputPlace> place(GraphModel graph, GraphNode node, String port) {
    Span whole = node.origin().span();
    return switch (node.kind()) {
      case OUTPUT ->
          Optional.ofNullable(node.inputs().getFirst().written())
              .map(value -> new OutputPlace(value.span(), 0));
      case PARAMETER ->
          Optional.of(
              new OutputPlace(
                  ((Member.Parameter) requireNonNull(node.origin().member())).name().span(), 0));
      case INPUT ->
          Optional.of(
              new OutputPlace(
                  new Span(whole.source(), whole.start(), whole.start() + node.name().length()),
                  0));
      case LOOP_START -> {
        var loop = (Expression.Repeat) requireNonNull(graph.node(node.owner()).origin().value());
        yield Stream.concat(
                Stream.of(loop.counter()), loop.carried().stream().map(Expression.Carried::name))
            .filter(name -> name.text().equals(port))
            .findFirst()
            .map(name -> new OutputPlace(name.span(), 0));
      }
      case CALL, FORMULA, CONSTANT, BUILTIN, REROUTE, LOOP_END -> {
        int slot = node.outputs().stream().map(OutputPort::name).toList().indexOf(port);
        yield Optional.ofNullable(node.origin().value())
            .filter(_ -> slot >= 0)
            .map(value -> new OutputPlace(value.span(), slot));
      }
    };
  }
}
