package dev.cloudloom.javagen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.clock.ClockCode;
import dev.cloudloom.compiler.clock.Motion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;

/** The part of a clock that is the same in a kernel and in an LWJGL class. */
public final class ClockMethods {
  /** HotSpot never compiles a method of over 8,000 bytes, and a line takes up to about 20. */
  private static final int LINES_A_METHOD = 300;

  private static final Pattern DECLARED = Pattern.compile("^(double|boolean) (v\\d+) =");
  private static final Pattern LOCAL = Pattern.compile("(?<![.\\w])v\\d+\\b");

  /** No name that comes from a graph has an underscore. */
  private static final String SHARED = "advance_values";

  private ClockMethods() {}

  /**
   * The statements that advance the motions to {@code time}. It adds to the class what they call.
   * Keyed speeds can take thousands of lines, which are then cut into several methods.
   */
  public static CodeBlock advance(
      TypeSpec.Builder type, List<Motion> motions, ClockCode.Reader reader) {
    List<String> lines = ClockCode.advance(motions, ClockCode.Language.JAVA, reader);
    if (lines.size() <= LINES_A_METHOD) {
      return code(lines);
    }
    List<List<String>> bodies = new ArrayList<>();
    for (List<String> part :
        lines.stream().gather(Gatherers.windowFixed(LINES_A_METHOD)).toList()) {
      bodies.add(new ArrayList<>(part));
    }
    int shared = passValuesOn(bodies);
    type.addField(
        FieldSpec.builder(double[].class, SHARED, PRIVATE, FINAL)
            .initializer("new double[$L]", shared)
            .build());
    CodeBlock.Builder calls = CodeBlock.builder();
    for (int i = 0; i < bodies.size(); i++) {
      MethodSpec part =
          MethodSpec.methodBuilder("advance_" + i)
              .addModifiers(PRIVATE)
              .addParameter(double.class, "time")
              .addCode(code(bodies.get(i)))
              .build();
      type.addMethod(part);
      calls.addStatement("$N(time)", part);
    }
    return calls.build();
  }

  /** Has each body store the locals that later ones read, and those load them. Gives how many. */
  private static int passValuesOn(List<List<String>> bodies) {
    record Local(boolean isBoolean, List<String> body) {}
    Map<String, Local> earlier = new HashMap<>();
    Map<String, Integer> slots = new HashMap<>();
    for (List<String> body : bodies) {
      List<String> loads = new ArrayList<>();
      for (String name :
          LOCAL
              .matcher(String.join("\n", body))
              .results()
              .map(MatchResult::group)
              .distinct()
              .toList()) {
        Local local = earlier.get(name);
        if (local != null) {
          boolean isNew = slots.putIfAbsent(name, slots.size()) == null;
          String slot = SHARED + "[" + slots.get(name) + "]";
          if (isNew) {
            local.body.add(slot + " = " + name + (local.isBoolean ? " ? 1 : 0;" : ";"));
          }
          loads.add(
              (local.isBoolean ? "boolean %s = %s != 0;" : "double %s = %s;")
                  .formatted(name, slot));
        }
      }
      body.stream()
          .flatMap(line -> DECLARED.matcher(line).results())
          .forEach(it -> earlier.put(it.group(2), new Local(it.group(1).equals("boolean"), body)));
      body.addAll(0, loads);
    }
    return slots.size();
  }

  private static CodeBlock code(List<String> lines) {
    return CodeBlock.of("$L\n", String.join("\n", lines));
  }

  /** The method that advances one motion, which {@link ClockCode#advance} calls. */
  public static MethodSpec move() {
    return MethodSpec.methodBuilder("move")
        .addModifiers(PRIVATE)
        .addParameter(int.class, "index")
        .addParameter(double.class, "rate")
        .addParameter(double.class, "tick")
        .addCode(code(ClockCode.move(ClockCode.Language.JAVA)))
        .build();
  }
}
