package dev.cloudloom.kernel.print;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.javagen.ParameterFields;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.KernelSource;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.QueryPlan;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Puts a kernel's class together: its public methods, its work for a frame and for a tile, and the
 * runtime.
 */
public final class KernelClass {
  private static final List<String> OWN_NAMES =
      List.of(
          "tileThreads",
          "target",
          "time",
          "frameWidth",
          "frameHeight",
          "i",
          "count",
          "prepare",
          "render",
          "close",
          "reset",
          "equals",
          "requireRange");

  /** Taken only by fields or in nested classes, so a query may have them. */
  private static final List<String> NO_METHODS_NAMES =
      List.of("shade", "draw", "any", "count", "target", "time", "largeAngles", "tileThreads");

  /** Of the 65,535 constants of a class, those for the graph: three a member, and one a number. */
  private static final int MOST_CONSTANTS = 54_000;

  /** Each takes a dozen bytes of a constructor's 64 KiB. */
  private static final int MOST_SPACES = 4_000;

  private static final String FRAME_DOC =
      """
      @param width of the whole frame, in pixels
      @param height of the whole frame
      @param time in seconds
      """;

  private final TypeSpec.Builder kernel;

  /**
   * A kind of buffer that a kernel fills.
   *
   * @param wholeFrame the offset and stride of a whole frame in it
   */
  private record Format(Class<?> type, String name, String wholeFrame, String doc) {}

  private KernelClass(ClassName name) {
    kernel = TypeSpec.classBuilder(name).addModifiers(PUBLIC, FINAL);
  }

  public static KernelSource print(
      Program program, Plan plan, List<QueryPlan> queries, Flavour flavour, JavaName wanted) {
    ClassName name = wanted.or(Names.pascal(program.name()) + flavour.suffix());
    Set<String> taken = new HashSet<>(OWN_NAMES);
    taken.addAll(RuntimeClasses.NAMES);
    Set<String> barred = new HashSet<>(taken);
    barred.removeAll(NO_METHODS_NAMES);
    Names ofQueries = JavaText.names(barred);
    List<QueryMethods> methods =
        queries.stream().map(query -> new QueryMethods(query, ofQueries)).toList();
    Names names = new Names(word -> taken.contains(word) || !ofQueries.isFree(word));
    List<Parameter> parameters = new ArrayList<>(program.parameters());
    parameters.addAll(Scene.parameters(program.kind()));
    ParameterFields fields = new ParameterFields(program, parameters, name, names).keepingLevels();
    queries.forEach(each -> each.query().sceneCamera().ifPresent(fields::track));

    KernelClass printer = new KernelClass(name);
    ClockMembers clock = new ClockMembers(name, names);
    ClockMembers.TimeInput time = clock.addToKernel(printer.kernel, plan.ir());
    printer.addPublicMembers(program, flavour, time.setTime());
    fields.addTo(printer.kernel);
    printer.addWork(
        plan,
        flavour,
        new MemberNames(
            plan,
            names,
            each ->
                time.fields().containsKey(each) ? time.fields().get(each) : fields.fields(each)),
        names);
    methods.forEach(query -> query.addTo(printer.kernel, fields, clock, names));
    clock.addTo(printer.kernel, fields);

    Map<Parameter, String> setters = new LinkedHashMap<>();
    parameters.forEach(parameter -> setters.put(parameter, fields.setter(parameter)));
    String file = JavaText.file(name.packageName(), printer.kernel.build());
    return new KernelSource(
        name.simpleName(), RuntimeClasses.nestedIn(file, plan, flavour), setters);
  }

  private void addPublicMembers(Program program, Flavour flavour, String setTime) {
    kernel
        .addJavadoc(
            JavaText.javadoc(
                program.doc().isBlank() ? "Draws " + program.name() + "." : program.doc()))
        .addJavadoc(
            """

            <p>Use a kernel from one thread at a time, and close it to end its own threads. Drawing
            allocates nothing once the JIT has compiled it.
            """)
        .addJavadoc(
            switch (flavour) {
              case VECTOR ->
                  "It needs JDK 25 and {@code --add-modules jdk.incubator.vector}, to compile and to run.\n";
              case PLAIN -> "It needs Java 17.\n";
            })
        .addSuperinterface(AutoCloseable.class)
        .addField(size("PREVIEW_WIDTH", "width", program.preview().width()))
        .addField(size("PREVIEW_HEIGHT", "height", program.preview().height()))
        .addField(
            FieldSpec.builder(ClassName.get("", "OutputBuffer"), "target", PRIVATE, FINAL)
                .initializer("new OutputBuffer()")
                .build())
        .addField(ClassName.get("", "TileThreads"), "tileThreads", PRIVATE, FINAL)
        .addField(float.class, "frameWidth", PRIVATE)
        .addField(float.class, "frameHeight", PRIVATE)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc("Draws on every processor.\n")
                .addModifiers(PUBLIC)
                .addStatement("this(Runtime.getRuntime().availableProcessors())")
                .build())
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc(
                    """
                    Starts threads of its own.

                    @param threads how many draw, of which the caller's is one
                    """)
                .addModifiers(PUBLIC)
                .addParameter(int.class, "threads")
                .addStatement("tileThreads = new TileThreads(threads, target, Shader::new)")
                .addStatement("tileThreads.startThreads()")
                .build())
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc(
                    """
                    Starts no threads. The caller draws too, and never waits for a task to start, so
                    an executor that is busy or shut down only makes a frame slower.

                    @param executor gets up to {@code threads - 1} tasks a frame, and is not shut down
                    @param threads how many draw at most, of which the caller's is one
                    """)
                .addModifiers(PUBLIC)
                .addParameter(Executor.class, "executor")
                .addParameter(int.class, "threads")
                .addStatement("tileThreads = new TileThreads(threads, target, Shader::new)")
                .addStatement("tileThreads.borrowThreads(executor)")
                .build());
    addRender(
        setTime,
        new Format(
            int[].class, "argb", "0, width", "an int a pixel: 8-bit sRGB with straight alpha"));
    addRender(
        setTime,
        new Format(
            float[].class,
            "rgba",
            "0, 4 * width",
            "four floats a pixel: sRGB and straight alpha, not clamped"));
    addRender(
        setTime,
        new Format(
            ByteBuffer.class,
            "rgba",
            "rgba.position(), 4 * width",
            "bytes of red, green, blue and straight alpha, in sRGB; its position does not move"));
    kernel.addMethod(
        MethodSpec.methodBuilder("close")
            .addJavadoc("Ends the kernel's threads. It can still draw, on the caller's alone.\n")
            .addAnnotation(Override.class)
            .addModifiers(PUBLIC)
            .addStatement("tileThreads.close()")
            .build());
  }

  private static FieldSpec size(String name, String side, int pixels) {
    return FieldSpec.builder(int.class, name, PUBLIC, STATIC, FINAL)
        .addJavadoc("The $L that the graph was made to be seen at.\n", side)
        .initializer("$L", pixels)
        .build();
  }

  private void addRender(String setTime, Format format) {
    FloatTime.addWith(
        render("Draws a whole frame, row after row from the top.")
            .addJavadoc("@param $L $L\n", format.name(), format.doc())
            .addParameter(format.type(), format.name())
            .addStatement(
                "render(width, height, time, 0, 0, width, height, $L, $L)",
                format.name(),
                format.wholeFrame())
            .build(),
        kernel);
    MethodSpec.Builder part =
        render("Draws a rectangle of a frame, and touches nothing else in the buffer.")
            .addJavadoc(
                """
                @param left the rectangle's first column in the frame
                @param top its first row
                @param columns its width
                @param rows its height
                @param $L $L
                @param offset the index at which the rectangle's first pixel goes
                @param stride from the index of one row to that of the next; negative to flip them
                """,
                format.name(),
                format.doc());
    for (String side : List.of("left", "top", "columns", "rows")) {
      part.addParameter(int.class, side);
    }
    FloatTime.addWith(
        part.addParameter(format.type(), format.name())
            .addParameter(int.class, "offset")
            .addParameter(int.class, "stride")
            .addStatement("target.setRectangle(width, height, left, top, columns, rows)")
            .addStatement("target.setBuffer($L, offset, stride)", format.name())
            .addStatement("$N(time)", setTime)
            .addStatement("frameWidth = width")
            .addStatement("frameHeight = height")
            .addStatement("prepare()")
            .addStatement("tileThreads.draw()")
            .build(),
        kernel);
  }

  private static MethodSpec.Builder render(String summary) {
    return MethodSpec.methodBuilder("render")
        .addJavadoc(summary + "\n\n" + FRAME_DOC)
        .addModifiers(PUBLIC)
        .addParameter(int.class, "width")
        .addParameter(int.class, "height")
        .addParameter(double.class, "time");
  }

  private void addWork(Plan plan, Flavour flavour, MemberNames symbols, Names names) {
    // What is known before any printing, which takes seconds at that size.
    requireRoom(plan.fields().size() + plan.spaces().size(), 0, plan.spaces().size());
    AddendConstants addends = new AddendConstants(names);
    Supplier<OperationPrinter> operations =
        switch (flavour) {
          case VECTOR -> () -> new VectorPrinter(plan.ranges(), addends);
          case PLAIN -> ScalarPrinter::new;
        };
    ActionPrinter frame = new ActionPrinter(operations, symbols, plan.hints(), names, List.of());
    kernel
        .addMethod(
            MethodSpec.methodBuilder("prepare")
                .addJavadoc("Does the work that all the pixels of a frame share.\n")
                .addModifiers(PRIVATE)
                .addCode(frame.print(plan.frame()))
                .build())
        .addMethods(frame.methods());
    ActionPrinter tile = new ActionPrinter(operations, symbols, plan.hints(), names, plan.twins());
    TypeSpec.Builder shader =
        TypeSpec.classBuilder("Shader")
            .addJavadoc(
                "The graph, as short loops over the lanes of a tile. Each thread has one.\n")
            .addModifiers(PRIVATE, FINAL)
            .superclass(ClassName.get("", "Tile"))
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addStatement(
                        "super(target, $L, $L)",
                        plan.scratch().floatSlots(),
                        plan.scratch().intSlots())
                    .build())
            .addMethod(
                MethodSpec.methodBuilder("shade")
                    .addAnnotation(Override.class)
                    .addCode(tile.print(plan.tile()))
                    .build())
            .addMethods(tile.methods());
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
