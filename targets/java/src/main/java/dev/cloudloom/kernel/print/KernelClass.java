package dev.cloudloom.kernel.print;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.javagen.JavaName;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.javagen.ParameterFields;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.KernelSource;
import dev.cloudloom.kernel.Linkage;
import dev.cloudloom.kernel.plan.KernelPlan;
import dev.cloudloom.kernel.plan.Plan;
import dev.cloudloom.kernel.plan.QueryPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;

/**
 * Puts a kernel's class together: its public methods, its work for a frame and for a tile, and the
 * runtime.
 */
public final class KernelClass {
  private static final List<String> RESERVED_NAMES =
      List.of(
          "frameWidth",
          "frameHeight",
          "i",
          "prepare",
          "render",
          "close",
          "reset",
          "equals",
          "requireRange");

  /** Taken only by fields and variables, so a query's method may have them too. */
  private static final List<String> NAMES_FREE_FOR_QUERIES =
      List.of("tileThreads", "target", "tiles", "time", "count");

  private final TypeSpec.Builder kernel;

  private KernelClass(ClassName name) {
    kernel = TypeSpec.classBuilder(name).addModifiers(PUBLIC, FINAL);
  }

  public static KernelSource print(
      KernelPlan all, Flavour flavour, Linkage linkage, JavaName wanted) {
    Plan plan = all.picture();
    Program program = plan.ir().program();
    List<QueryPlan> queries = all.queries();
    ClassName name = wanted.or(Names.pascal(program.name()) + flavour.suffix());
    Set<String> reserved = new HashSet<>(RESERVED_NAMES);
    reserved.addAll(RuntimeClasses.RESERVED_NAMES);
    Set<String> taken = new HashSet<>(NAMES_FREE_FOR_QUERIES);
    taken.addAll(RuntimeClasses.NAMES_FREE_FOR_QUERIES);
    Names ofQueries = JavaText.names(reserved);
    List<QueryMethods> methods =
        queries.stream().map(query -> new QueryMethods(query, ofQueries)).toList();
    Names names = new Names(word -> taken.contains(word) || !ofQueries.isFree(word));
    List<Parameter> parameters = new ArrayList<>(program.parameters());
    parameters.addAll(Scene.parameters(program.kind()));
    ParameterFields fields = new ParameterFields(program, parameters, name, names);
    queries.forEach(each -> each.query().sceneCamera().ifPresent(fields::track));

    KernelClass printer = new KernelClass(name);
    // A method may share its name with a field, so only a query can take one of these.
    Names ofMethods = ofQueries.nested();
    ClockMembers clock = new ClockMembers(name, names);
    String advance = JavaText.fresh(ofMethods, "advance");
    String seek = JavaText.fresh(ofMethods, "seek");
    KernelPlan.LivePasses passes = all.live();
    LiveMembers live = passes == null ? null : new LiveMembers(name, names, ofMethods, clock);
    CodeBlock nothing = CodeBlock.of("");
    ClockMembers.TimeInput time = clock.addToDrawing(printer.kernel, plan.ir(), names);
    CodeBlock setTime =
        clock.rememberTime().toBuilder().addStatement("$N(time)", time.setTime()).build();
    printer.addPublicMembers(program, flavour, setTime, live == null ? nothing : live.release());
    fields.addTo(printer.kernel);
    RuntimeClasses runtime = new RuntimeClasses();
    new WorkPrinter(flavour, names, runtime).addTo(printer.kernel, plan, time.fields(), fields);
    methods.forEach(query -> query.addTo(printer.kernel, flavour, fields, clock, names, runtime));
    if (live != null && passes != null) {
      live.addTo(
          printer.kernel,
          passes,
          new LiveClasses(program.kind(), flavour, fields, clock, names, runtime));
    }
    clock.addState(printer.kernel, fields);
    clock.addMethods(printer.kernel, advance, seek, live == null ? nothing : live.cut());

    Map<Parameter, String> setters = new LinkedHashMap<>();
    parameters.forEach(parameter -> setters.put(parameter, fields.setter(parameter)));
    String file = JavaText.file(name.packageName(), printer.kernel.build());
    return new KernelSource(
        name.simpleName(), runtime.joinedTo(file, all, flavour, linkage), setters);
  }

  private void addPublicMembers(
      Program program, Flavour flavour, CodeBlock setTime, CodeBlock release) {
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
        .addField(ArrayTypeName.of(ClassName.get("", "Tile")), "tiles", PRIVATE, FINAL)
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
                .addStatement("tileThreads = new TileThreads(threads, target)")
                .addStatement("tiles = tileThreads.tiles(Shader::new)")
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
                .addStatement("tileThreads = new TileThreads(threads, target)")
                .addStatement("tiles = tileThreads.tiles(Shader::new)")
                .addStatement("tileThreads.borrowThreads(executor)")
                .build());
    for (BufferFormat format : BufferFormat.values()) {
      addRender(setTime, format);
    }
    kernel.addMethod(
        MethodSpec.methodBuilder("close")
            .addJavadoc("Ends the kernel's threads. It can still draw, on the caller's alone.\n")
            .addAnnotation(Override.class)
            .addModifiers(PUBLIC)
            .addStatement("tileThreads.close()")
            .addCode(release)
            .build());
  }

  private static FieldSpec size(String name, String side, int pixels) {
    return FieldSpec.builder(int.class, name, PUBLIC, STATIC, FINAL)
        .addJavadoc("The $L that the graph was made to be seen at.\n", side)
        .initializer("$L", pixels)
        .build();
  }

  private void addRender(CodeBlock setTime, BufferFormat format) {
    FloatTime.addWith(
        format
            .wholeFrame("render", "Draws a whole frame, row after row from the top.")
            .addStatement(
                "render(width, height, time, 0, 0, width, height, $L, $L)",
                format.parameter(),
                format.wholeLayout())
            .build(),
        kernel);
    MethodSpec.Builder part =
        BufferFormat.frame(
                "render", "Draws a rectangle of a frame, and touches nothing else in the buffer.")
            .addJavadoc(
                """
                @param left the rectangle's first column in the frame
                @param top its first row
                @param columns its width
                @param rows its height
                """);
    for (String side : List.of("left", "top", "columns", "rows")) {
      part.addParameter(int.class, side);
    }
    FloatTime.addWith(
        format
            .addTo(part)
            .addJavadoc(
                """
                @param offset the index at which the rectangle's first pixel goes
                @param stride from the index of one row to that of the next; negative to flip them
                """)
            .addParameter(int.class, "offset")
            .addParameter(int.class, "stride")
            .addStatement("target.setRectangle(width, height, left, top, columns, rows)")
            .addStatement("target.setBuffer($L, offset, stride)", format.parameter())
            .addCode(setTime)
            .addStatement("frameWidth = width")
            .addStatement("frameHeight = height")
            .addStatement("prepare()")
            .addStatement("tileThreads.draw(tiles)")
            .build(),
        kernel);
  }
}
