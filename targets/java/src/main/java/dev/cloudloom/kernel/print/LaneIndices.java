package dev.cloudloom.kernel.print;

import com.palantir.javapoet.CodeBlock;
import dev.cloudloom.compiler.emit.Names;
import dev.cloudloom.javagen.JavaText;
import dev.cloudloom.kernel.plan.Location.Slot;
import dev.cloudloom.kernel.plan.Space;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds, for one stage's lane {@code i}, the matching lane of each space that it reads. Columns,
 * rows, bands and runs map whole vectors to whole vectors, so nothing has to be copied between
 * them.
 */
final class LaneIndices {
  private final Space own;
  private final MemberNames symbols;
  private final Names names;
  private final CodeBlock.Builder before;
  private final CodeBlock.Builder body;
  private final Map<Space, String> lanes = new HashMap<>();
  private final Map<String, String> members = new HashMap<>();

  /** Declares its variables on first use, before a stage's loop or in its body. */
  LaneIndices(
      Space own,
      MemberNames symbols,
      Names names,
      CodeBlock.Builder before,
      CodeBlock.Builder body) {
    this.own = own;
    this.symbols = symbols;
    this.names = names;
    this.before = before;
    this.body = body;
    lanes.put(own, "i");
  }

  String offset(Slot slot, String lane) {
    String start = symbols.start(slot);
    return start.equals("0") ? lane : start + " + " + lane;
  }

  /** The variable that holds the first lane of a space that stands for this stage's current one. */
  String lane(Space space) {
    String known = lanes.get(space);
    if (known != null) {
      return known;
    }
    // Runs lead up to the space that they were found in, and everything else hangs from that.
    Space root = own;
    while (root.kind() == Space.Kind.RUNS && !root.parent().equals(space)) {
      root = root.parent();
    }
    String lane;
    if (root.kind() == Space.Kind.RUNS) {
      lane = index("lane", member(root, "starts") + "[" + lane(root) + " >> SHIFT]");
    } else if (space.equals(Space.COLUMNS)) {
      lane =
          index(
              "x",
              lane(root)
                  + (root.equals(Space.TILE) ? " >> STRIP_SHIFT << SHIFT" : " & (COLUMNS - 1)"));
    } else if (space.equals(Space.ROWS) && root.equals(Space.TILE)) {
      lane = index("y", "(" + lane(root) + " >> SHIFT) & (ROWS - 1)");
    } else if (space.equals(Space.ROWS)) {
      lane = index("y", member(root, "starts") + "[" + lane(root) + " / COLUMNS]");
    } else if (space.kind() == Space.Kind.BANDS) {
      lane =
          index(
              "band",
              member(space, "lanes") + "[" + lane(Space.ROWS) + "] + " + lane(Space.COLUMNS));
    } else {
      lane = index("run", member(space, "lanes") + "[" + lane(space.parent()) + " >> SHIFT]");
    }
    lanes.put(space, lane);
    return lane;
  }

  /** One of the arrays of a space's tracker, read once ahead of the loop. */
  String member(Space space, String array) {
    return members.computeIfAbsent(
        symbols.of(space) + "." + array,
        member -> {
          String name = JavaText.fresh(names, array);
          before.addStatement("int[] $L = $L", name, member);
          return name;
        });
  }

  String index(String hint, String text) {
    String name = JavaText.fresh(names, hint);
    body.addStatement("int $L = $L", name, text);
    return name;
  }
}
