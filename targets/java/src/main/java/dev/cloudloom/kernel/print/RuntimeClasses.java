package dev.cloudloom.kernel.print;

import com.palantir.javapoet.ClassName;
import dev.cloudloom.compiler.live.KeyframeScheduler;
import dev.cloudloom.grammar.Bundled;
import dev.cloudloom.javagen.NestedSources;
import dev.cloudloom.kernel.Flavour;
import dev.cloudloom.kernel.Linkage;
import dev.cloudloom.kernel.plan.KernelPlan;
import dev.cloudloom.kernel.plan.Space;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The classes that are the same in every kernel: those of {@code kernel.runtime}, and some
 * resources that compile as they stand. An instance records which of the optional ones a kernel
 * calls.
 */
final class RuntimeClasses {
  /** What a shader imports or inherits. No generated member may have one of these names. */
  static final List<String> RESERVED_NAMES =
      List.of(
          "broadcast",
          "fromArray",
          "floats",
          "ints",
          "doubles",
          "firstColumn",
          "firstRow",
          "lastColumn",
          "lastRow",
          "difference",
          "wantsArgb",
          "writeArgb",
          "writeRgba",
          "copyVector",
          "laneBits");

  /** More that a shader or a cache's player inherits, but which a query's method may have too. */
  static final List<String> NAMES_FREE_FOR_QUERIES =
      List.of(
          "shade",
          "draw",
          "any",
          "frameNumber",
          "batchCount",
          "largeAngles",
          "scheduler",
          "inputs",
          "cold",
          "accept",
          "given",
          "givenInt",
          "givenFloat",
          "givenObject",
          "interpret",
          "rerun");

  static final List<String> TILE_EDGES =
      List.of("firstColumn", "firstRow", "lastColumn", "lastRow");

  private static final String PACKAGE = "/dev/cloudloom/kernel/runtime/";

  /** Those of the package for which the plain flavour has its own. */
  private static final Set<String> BY_FLAVOUR = Set.of("Lanes", "Sines");

  /** Those that are not in the package, and that every kernel nests if it needs them. */
  private static final Set<String> RESOURCES = Set.of("Tables", "Frustum", "CachePlayer");

  private static final String SHARED_IMPORTS =
      """
      import static jdk.incubator.vector.FloatVector.broadcast;
      import static jdk.incubator.vector.FloatVector.fromArray;
      import static jdk.incubator.vector.IntVector.broadcast;
      import static jdk.incubator.vector.IntVector.fromArray;
      import static jdk.incubator.vector.VectorOperators.*;
      import dev.cloudloom.kernel.runtime.*;
      import jdk.incubator.vector.*;
      """;

  private boolean needsSines;
  private boolean needsTables;
  private boolean needsFrustum;
  private boolean needsRedChannel;

  /** The class {@code RedChannel}, which the kernel will then hold. */
  ClassName redChannel() {
    needsRedChannel = true;
    return ClassName.get("", "RedChannel");
  }

  /** The class {@code Frustum}, which the kernel will then hold. */
  ClassName frustum() {
    needsFrustum = true;
    return ClassName.get("", "Frustum");
  }

  /** The qualified name of the method for exact sines, whose classes the kernel will then hold. */
  String sines() {
    needsSines = true;
    return "Sines.of";
  }

  /** The qualified name of a method of {@code Tables}, which the kernel will then hold. */
  String tables(String method) {
    needsTables = true;
    return "Tables." + method;
  }

  /** The class that tracks the lanes of a space. */
  static String tracker(Space.Kind kind) {
    return switch (kind) {
      case BANDS -> "Bands";
      case RUNS -> "Runs";
      case TAKEN -> "PackedLanes";
      case LIVE -> "ActiveLanes";
      case CELLS -> "CellCache";
      case UNIFORM, TILE, COLUMNS, ROWS, ENTRIES ->
          throw new IllegalArgumentException(kind + " needs no tracker");
    };
  }

  /** A file of one class, with the parts that it needs nested at its end, or imported. */
  String joinedTo(String file, KernelPlan plan, Flavour flavour, Linkage linkage) {
    Set<String> parts =
        new LinkedHashSet<>(List.of("TileThreads", "OutputBuffer", "Tile", "Lanes", "FloatMath"));
    if (flavour == Flavour.VECTOR) {
      parts.addAll(List.of("TieredTile", "StagePrograms", "WarmUp", "LaneInstruction", "Runs"));
    }
    plan.onLanes()
        .forEach(each -> each.spaces().forEach(space -> parts.add(tracker(space.kind()))));
    if (parts.contains("ActiveLanes")) {
      parts.add("PackedLanes");
    }
    if (parts.contains("CellCache")) {
      parts.add("CellBox");
    }
    parts.addAll(optionalParts());
    List<String> sources = new ArrayList<>();
    String whole = file;
    if (flavour == Flavour.VECTOR && linkage == Linkage.SHARED) {
      whole = SHARED_IMPORTS + file;
      parts.retainAll(RESOURCES);
    }
    parts.forEach(part -> sources.add(read(part, flavour)));
    if (plan.live() != null) {
      sources.add(read("CachePlayer", flavour));
      sources.add(Bundled.text(KeyframeScheduler.class, "KeyframeScheduler.java"));
    }
    return NestedSources.nest(whole, sources);
  }

  /** The sources that queries need in a class that is no kernel. */
  List<String> forQueries() {
    return Stream.concat(Stream.of("FloatMath"), optionalParts().stream())
        .map(part -> read(part, Flavour.PLAIN))
        .toList();
  }

  private List<String> optionalParts() {
    List<String> parts = new ArrayList<>();
    if (needsSines) {
      parts.addAll(List.of("ExactSines", "Sines"));
    }
    if (needsTables) {
      parts.add("Tables");
    }
    if (needsFrustum) {
      parts.add("Frustum");
    }
    if (needsRedChannel) {
      parts.add("RedChannel");
    }
    return parts;
  }

  private static String read(String part, Flavour flavour) {
    String folder =
        RESOURCES.contains(part)
            ? ""
            : flavour == Flavour.PLAIN && BY_FLAVOUR.contains(part) ? "plain/" : PACKAGE;
    return Bundled.text(RuntimeClasses.class, folder + part + ".java");
  }
}
