package dev.cloudloom.kernel.print;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;
import static javax.lang.model.element.Modifier.VOLATILE;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.Motion;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Fingerprint;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.javagen.ClockMethods;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.javagen.ParameterFields;
import dev.cloudloom.kernel.pass.KernelIr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A kernel's side of the clock. One nested class, {@code Motions}, holds how far the motions of the
 * picture and of every query have come. Only {@code advance} and {@code seek} change the kernel's
 * instance of it. A frame or a query works on a copy, so it depends on nothing drawn before.
 */
final class ClockMembers {
  private static final ClassName MOTIONS = ClassName.get("", "Motions");

  private final ClassName owner;
  private final List<Motion> motions = new ArrayList<>();

  /** Each motion's place in that list, by its fingerprint. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private final String kept;
  private final String now;

  /**
   * How the picture or a query gets its time.
   *
   * @param setTime a method that takes the seconds as a double
   * @param fields for each of the clock's uniforms, those that then hold its components
   */
  record TimeInput(String setTime, Map<Parameter, List<String>> fields) {}

  ClockMembers(ClassName owner, Names names) {
    this.owner = owner;
    kept = JavaText.fresh(names, "motions");
    now = JavaText.fresh(names, "query_time");
  }

  /** The field that holds the time for queries that are given none. */
  String now() {
    return now;
  }

  /** What a method that has a {@code time} runs to make it that of such queries. */
  CodeBlock rememberTime() {
    return CodeBlock.of("this.$N = time;\n", now);
  }

  /** What moves the motions on to a method's {@code time}, once every query has its input. */
  CodeBlock advance() {
    return motions.isEmpty()
        ? rememberTime()
        : rememberTime().toBuilder().addStatement("this.$N.advance(time)", kept).build();
  }

  /** What forgets every advance, once every query has its input. */
  CodeBlock seek() {
    return motions.isEmpty() ? CodeBlock.of("") : CodeBlock.of("this.$N = new Motions();\n", kept);
  }

  /** For a class that draws, whose frames reuse one copy so that drawing allocates nothing. */
  TimeInput addToDrawing(TypeSpec.Builder kernel, KernelIr picture, Names names) {
    String copy = JavaText.fresh(names, "frame_motions");
    if (!picture.motions().isEmpty()) {
      kernel.addField(motionsField(copy));
    }
    return addInput(kernel, picture, names, copy);
  }

  /** For the class that computes one call of a query. */
  TimeInput addToQuery(TypeSpec.Builder worker, KernelIr query, Names inside) {
    return addInput(worker, query, inside, "new Motions()");
  }

  private TimeInput addInput(TypeSpec.Builder type, KernelIr ir, Names scope, String copy) {
    MethodSpec.Builder setTime =
        MethodSpec.methodBuilder(JavaText.fresh(scope, "start_at"))
            .addModifiers(PRIVATE)
            .addParameter(double.class, "time");
    type.addField(float.class, "time", PRIVATE);
    if (ir.motions().isEmpty()) {
      type.addMethod(setTime.addStatement("this.time = (float) time").build());
      return new TimeInput(setTime.build().name(), Map.of());
    }
    String early = JavaText.fresh(scope.nested(), "early");
    String parts = JavaText.fresh(scope.nested(), "parts");
    setTime
        .addComment(
            "Either the graph's own arithmetic on a float time moves things, or the motions do.")
        .addStatement(
            "boolean $N = !$N.advanced && Math.abs(time) < $L", early, kept, Clock.FLOAT_SECONDS)
        .addStatement("this.time = $N ? (float) time : 0", early)
        .addStatement("float[] $N = $N ? Motions.NONE : $L.at(time)", parts, early, copy);
    List<String> fields = new ArrayList<>();
    for (Motion motion : ir.motions()) {
      // The picture and each query have their own copies of the same wind.
      String print = Fingerprint.of(List.of(motion.rate(), motion.clock()));
      int number = numbers.computeIfAbsent(print, _ -> motions.size());
      if (number == motions.size()) {
        motions.add(motion);
      }
      for (String part : List.of("near", "far")) {
        String field = JavaText.fresh(scope, "motion" + number + "_" + part);
        type.addField(float.class, field, PRIVATE);
        setTime.addStatement("$N = $N[$L]", field, parts, 2 * number + fields.size() % 2);
        fields.add(field);
      }
    }
    Map<Parameter, List<String>> byUniform = new HashMap<>();
    for (int i = 0; i < ir.motionUniforms().size(); i++) {
      byUniform.put(
          ir.motionUniforms().get(i), fields.subList(4 * i, Math.min(4 * i + 4, fields.size())));
    }
    type.addMethod(setTime.build());
    return new TimeInput(setTime.build().name(), byUniform);
  }

  /** Adds the fields and the class, once the picture and every query have their input. */
  void addState(TypeSpec.Builder type, ParameterFields parameters) {
    type.addField(double.class, now, PRIVATE, VOLATILE);
    if (!motions.isEmpty()) {
      type.addField(FieldSpec.builder(MOTIONS, kept, PRIVATE).initializer("new Motions()").build())
          .addType(motionsClass(parameters));
    }
  }

  /** Adds a kernel's public methods, under names that it has taken for them. */
  void addMethods(TypeSpec.Builder kernel, String advance, String seek, CodeBlock afterSeek) {
    MethodSpec.Builder advancing =
        MethodSpec.methodBuilder(advance)
            .addJavadoc(
                """
                Moves everything on to a time at its present speed. A speed that is set afterwards
                applies only from that time, so that frames and queries do not jump.

                @param time in seconds
                @return this
                """)
            .addModifiers(PUBLIC)
            .returns(owner)
            .addParameter(double.class, "time")
            .addCode(requireFiniteTime());
    MethodSpec.Builder seeking =
        MethodSpec.methodBuilder(seek)
            .addJavadoc(
                """
                Forgets every advance, so that a time is shown as if the parameters had never changed.

                @return this
                """)
            .addModifiers(PUBLIC)
            .returns(owner);
    kernel
        .addMethod(advancing.addCode(advance()).addStatement("return this").build())
        .addMethod(seeking.addCode(seek()).addCode(afterSeek).addStatement("return this").build());
  }

  static CodeBlock requireFiniteTime() {
    return CodeBlock.builder()
        .beginControlFlow("if (!Double.isFinite(time))")
        .addStatement("throw new IllegalArgumentException($S + time)", "time must be finite, not ")
        .endControlFlow()
        .build();
  }

  private static FieldSpec motionsField(String name) {
    return FieldSpec.builder(MOTIONS, name, PRIVATE, FINAL).initializer("new Motions()").build();
  }

  private TypeSpec motionsClass(ParameterFields parameters) {
    int count = motions.size();
    String outer = owner.simpleName() + ".this.";
    TypeSpec.Builder type = TypeSpec.classBuilder(MOTIONS);
    CodeBlock advance =
        ClockMethods.advance(
            type, motions, (each, component) -> parameters.qualified(each).get(component));
    return type.addJavadoc("How far each product of a rate and the time has come.\n")
        .addModifiers(PRIVATE, FINAL)
        .addField(array(float.class, "NONE", 2 * count).addModifiers(STATIC).build())
        .addField(array(double.class, "moved", count).build())
        .addField(array(double.class, "ticks", count).build())
        .addField(array(float.class, "parts", 2 * count).build())
        .addField(boolean.class, "advanced")
        .addMethod(
            MethodSpec.methodBuilder("at")
                .addJavadoc("The near and far parts at a time, going on from the kernel's own.\n")
                .returns(float[].class)
                .addParameter(double.class, "time")
                .addStatement("System.arraycopy($L$N.moved, 0, moved, 0, $L)", outer, kept, count)
                .addStatement("System.arraycopy($L$N.ticks, 0, ticks, 0, $L)", outer, kept, count)
                .addStatement("advance(time)")
                .addStatement("return parts")
                .build())
        .addMethod(
            MethodSpec.methodBuilder("advance")
                .addParameter(double.class, "time")
                .addStatement("advanced = true")
                .addCode(advance)
                .build())
        .addMethod(ClockMethods.move())
        .build();
  }

  private static FieldSpec.Builder array(Class<?> element, String name, int length) {
    return FieldSpec.builder(element.arrayType(), name, FINAL)
        .initializer("new $T[$L]", element, length);
  }
}
