package dev.cloudloom.importer.translate;

import static java.util.Objects.requireNonNull;

import dev.cloudloom.importer.flow.ComponentAccess;
import dev.cloudloom.importer.flow.GlslType;
import dev.cloudloom.importer.flow.GlslType.Scalar;
import dev.cloudloom.importer.flow.ImportedDefinition;
import dev.cloudloom.importer.flow.ImportedParameter;
import dev.cloudloom.importer.flow.Term;
import dev.cloudloom.importer.flow.TermBuilder;
import dev.cloudloom.importer.flow.TermOperation;
import dev.cloudloom.importer.flow.TermPrinter;
import dev.cloudloom.importer.flow.TermRange;
import dev.cloudloom.importer.syntax.GlslExpression;
import dev.cloudloom.importer.syntax.GlslStatement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns uniforms into parameters, with their hints, groups and defaults. */
final class UniformTranslator {
  private static final int LONGEST_ARRAY = 64;
  private static final String NO_IMAGE =
      "has one pixel, since a shader does not name its images; write the file's name in its `texture(...)`";

  private static final Map<String, String> PIXELS =
      Map.of(
          "hint_default_black", "#000",
          "hint_default_transparent", "#0000",
          "hint_normal", "#8080ff",
          "hint_anisotropy", "#ff8000");

  private final TranslationContext translation;
  private final List<ImportedParameter> declared = new ArrayList<>();
  private String group = "";

  UniformTranslator(TranslationContext translation) {
    this.translation = translation;
  }

  /** The shader's own parameters, used or not. */
  List<ImportedParameter> declared() {
    return declared;
  }

  void group(GlslStatement.Setting setting) {
    group = setting.words().isEmpty() ? "" : setting.words().getFirst().text().replace(".", " / ");
  }

  /** One of the host's, which is a parameter only if the picture needs it. */
  GlslValue predefined(GlslStatement.Declaration uniform) {
    int before = declared.size();
    GlslValue value = declare(uniform, List.of(), List.of());
    declared.subList(before, declared.size()).clear();
    return value;
  }

  GlslValue declare(GlslStatement.Declaration uniform, List<String> heading, List<String> doc) {
    var types = new TypeResolver(translation);
    GlslType type = types.resolve(uniform.type());
    Map<String, GlslExpression.Call> hints = new HashMap<>();
    uniform.hints().forEach(hint -> hints.put(((GlslExpression.Name) hint.callee()).text(), hint));
    var draft = new PendingUniform(uniform, hints, ImportedDefinition.commented(heading, doc));
    if (type instanceof GlslType.Sampler sampler) {
      return GlslValue.of(draft.texture(sampler));
    }
    GlslValue start = types.start(uniform);
    Iterator<GlslType.Field> leaves = start.type().leaves(uniform.name()).iterator();
    return start.map(leaf -> draft.number(leaves.next().name(), leaf));
  }

  private final class PendingUniform {
    private final GlslStatement.Declaration uniform;
    private final Map<String, GlslExpression.Call> hints;
    private final List<String> doc;

    PendingUniform(
        GlslStatement.Declaration uniform,
        Map<String, GlslExpression.Call> hints,
        List<String> doc) {
      this.uniform = uniform;
      this.hints = hints;
      this.doc = new ArrayList<>(doc);
    }

    Term texture(GlslType.Sampler type) {
      String name = uniform.name();
      if (hints.containsKey("hint_depth_texture") && translation.host == SourceDialect.SPATIAL) {
        return requireNonNull(translation.predefined.variable("graph_depths")).value.term();
      } else if (has("hint_screen_texture|hint_depth_texture|hint_normal_roughness_texture")) {
        return translation.unsupported(
            type, name, "reads what is already drawn, and a graph is a single pass that cannot");
      }
      boolean flat = translation.host == SourceDialect.CANVAS_ITEM;
      boolean channel = name.startsWith("iChannel");
      // Without a hint, Godot repeats in 3D and clamps in 2D; Shadertoy repeats and three.js
      // clamps.
      boolean repeats =
          translation.host.isGodot()
              ? has("repeat_enable") || (!flat && !has("repeat_disable"))
              : channel;
      String pixel =
          PIXELS.keySet().stream()
              .filter(hints::containsKey)
              .sorted()
              .map(PIXELS::get)
              .findFirst()
              .orElse("#fff");
      String start =
          "texture("
              + pixel
              + (has("filter_nearest.*") ? ", filter: nearest" : "")
              + (repeats ? ", wrap: repeat" : "")
              + (type.dimensions() == 3 ? ", slices: 1" : "")
              + ")";
      Term image = parameter(name, type, type.toString(), start);
      translation.note(uniform.span(), "`" + name + "` " + NO_IMAGE);
      if (has(".*mipmap.*") || (translation.host.isGodot() && !flat && !has("filter_.*"))) {
        translation.note(
            uniform.span(),
            "`" + name + "` loses its mipmaps, so it will shimmer where it is drawn much smaller");
      }
      if (has("source_color") && !flat) {
        translation.encoded.add(image);
        translation.note(
            uniform.span(),
            "`"
                + name
                + "` is decoded from sRGB after filtering, where Godot decodes before; blends of unlike texels come out darker");
      }
      return image;
    }

    /** A matrix or an array is a parameter for each of its columns or elements. */
    Term number(String name, Term start) {
      TermBuilder terms = translation.terms;
      if (!(start.type() instanceof GlslType.Numeric type) || type.matrix()) {
        int length = ComponentAccess.length(start.type());
        if (length > LONGEST_ARRAY) {
          throw translation.error(
              uniform.span(),
              "each element of a uniform array becomes a parameter, so it can have at most 64");
        }
        Term whole =
            start.type() instanceof GlslType.Numeric
                    && uniform.start() == null
                    && translation.host.isGodot()
                ? terms.literal(start.numeric(), 1)
                : start;
        List<Term> parts =
            IntStream.range(0, length)
                .mapToObj(
                    i -> number(name + "_" + i, translation.parts.element(whole, terms.integer(i))))
                .toList();
        return terms.make(new TermOperation.Construct(true), start.type(), parts);
      } else if (!start.isPortable() || start.isUnsupported()) {
        throw translation.error(uniform.span(), "a uniform's default must be a constant");
      } else if (has("source_color") && type.scalar() == Scalar.FLOAT && type.width() >= 3) {
        Term color = parameter(name, Scalar.FLOAT.times(4), "color", color(start));
        return type.width() == 4 ? color : translation.parts.swizzle(color, List.of(0, 1, 2));
      }
      return parameter(name, type, type.toString(), TermPrinter.whole(start) + slider(type));
    }

    private String color(Term start) {
      if (uniform.start() == null) {
        return "#000";
      }
      String text = TermPrinter.whole(start);
      return start.numeric().width() == 4
          ? text
          : "vec4("
              + (start.operation() instanceof TermOperation.Construct
                      && start.operands().size() == 3
                  ? text.substring("vec3(".length(), text.length() - 1)
                  : text)
              + ", 1.0)";
    }

    private String slider(GlslType.Numeric type) {
      GlslExpression.Call range = hints.get("hint_range");
      GlslExpression.Call choices = hints.get("hint_enum");
      if (choices != null) {
        List<String> names =
            choices.arguments().stream()
                .map(it -> it instanceof GlslExpression.Literal name ? name.text() : "")
                .toList();
        doc.add("/// From 0: " + String.join(", ", names) + ".");
        return names.toString().contains(":") ? "" : " slider 0.." + Math.max(names.size() - 1, 1);
      } else if (range == null || range.arguments().size() < 2) {
        return "";
      }
      TermRange low =
          new TypeResolver(translation)
              .vector(translation.evaluate(range.arguments().get(0)))
              .range();
      TermRange high =
          new TypeResolver(translation)
              .vector(translation.evaluate(range.arguments().get(1)))
              .range();
      if (!low.isConstant() || !high.isConstant()) {
        throw translation.error(range.span(), "the ends of a `hint_range` must be constants");
      }
      return " slider "
          + TermPrinter.number(Math.min(low.low(), high.low()), type.scalar())
          + ".."
          + TermPrinter.number(Math.max(low.low(), high.low()), type.scalar());
    }

    private Term parameter(String name, GlslType type, String written, String start) {
      String storage = uniform.is("instance") ? "instance" : uniform.is("global") ? "global" : "";
      var parameter =
          new ImportedParameter(
              storage, name, written, start, group, List.copyOf(doc), uniform.span());
      doc.clear();
      declared.add(parameter);
      return translation.terms.make(new TermOperation.Uniform(parameter), type);
    }

    private boolean has(String hint) {
      return hints.keySet().stream().anyMatch(name -> name.matches(hint));
    }
  }
}
