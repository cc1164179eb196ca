package dev.cloudloom.kernel.print;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.javagen.ParameterFields;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Prints a plan's work: {@code prepare} for a frame's, and the class {@code Shader} for a tile's.
 */
record WorkPrinter(Flavour flavour, Names names, RuntimeClasses runtime) {
  /** Of the 65,535 constants of a class, those for the graph: three a member, and one a number. */
  private static final int MOST_CONSTANTS = 54_000;

  /** Each takes a dozen bytes of a constructor's 64 KiB. */
  private static final int MOST_SPACES = 4_000;

  /**
   * Adds the members to a class, which is the kernel or is inside it.
   *
   * @param own the class's own expressions for some uniforms; the rest are the kernel's fields
   */
  void addTo(
      TypeSpec.Builder kernel,
      Plan plan,
      Map<Parameter, List<String>> own,
      ParameterFields fields) {
    MemberNames symbols =
        new MemberNames(
            plan,
            names,
            runtime,
            each -> own.containsKey(each) ? own.get(each) : fields.components(each));
    // Refuse an oversized kernel before printing it, which would take seconds.
    requireRoom(plan.fields().size() + plan.spaces().size(), 0, plan.spaces().size());
    AddendConstants addends = new AddendConstants(names);
    RedChannels reds = new RedChannels(plan, names);
    ScalarPrinter scalars = new ScalarPrinter(runtime, reds.fields());
    Supplier<OperationPrinter> operations =
        switch (flavour) {
          case VECTOR -> () -> new VectorPrinter(plan.ranges(), addends, runtime);
          case PLAIN -> () -> scalars;
        };
    ActionPrinter frame =
        new ActionPrinter(operations, scalars, symbols, plan.hints(), names, List.of());
    kernel
        .addField(float.class, "frameWidth", PRIVATE)
        .addField(float.class, "frameHeight", PRIVATE)
        .addMethod(
            MethodSpec.methodBuilder("prepare")
                .addJavadoc("Does the work that all the pixels of a frame share.\n")
                .addModifiers(PRIVATE)
                .addCode(reds.declare(kernel, symbols))
                .addCode(frame.print(plan.frame()))
                .build())
        .addMethods(frame.methods());
    ColdStages coldStages = flavour == Flavour.VECTOR ? new ColdStages(plan, symbols, names) : null;
    ActionPrinter tile =
        new ActionPrinter(
            operations, scalars, symbols, plan.hints(), names, plan.twins(), coldStages);
    TypeSpec.Builder shader =
        TypeSpec.classBuilder("Shader")
            .addJavadoc(
                "The graph, as short loops over the lanes of a tile. Each thread has one.\n")
            .addModifiers(PRIVATE, FINAL)
            .addMethod(
                MethodSpec.methodBuilder("shade")
                    .addAnnotation(Override.class)
                    .addModifiers(PUBLIC)
                    .addCode(tile.print(plan.tile()))
                    .build())
            .addMethods(tile.methods());
    if (coldStages != null) {
      coldStages.declare(shader);
    } else {
      shader
          .superclass(ClassName.get("", "Tile"))
          .addMethod(
              MethodSpec.constructorBuilder()
                  .addStatement(
                      "super(target, $L, $L)",
                      plan.scratch().floatSlots(),
                      plan.scratch().intSlots())
                  .build());
    }
    addends.declare(shader);
    symbols.declare(kernel, shader);
    kernel.addType(shader.build());
    int members =
        frame.methods().size()
            + tile.methods().size()
            + plan.fields().size()
            + plan.spaces().size();
    int numbers = symbols.numberCount() + plan.scratch().floatSlots() + plan.scratch().intSlots();
    requireRoom(members, numbers, plan.spaces().size());
  }

  static void requireRoom(int members, int numbers, int spaces) {
    if (3 * members + numbers > MOST_CONSTANTS || spaces > MOST_SPACES) {
      throw new InputException(
          "this graph is too large for one Java class; use a loop for what it repeats, or split it");
    }
  }
}
