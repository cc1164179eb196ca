package dev.cloudloom.kernel.runtime;

import java.util.ArrayList;
import java.util.List;

/**
 * The stages of one class, as programs for the interpreter. A program is a line of instructions
 * with semicolons between them. Each is a {@link LaneInstruction}'s name, the slot that it writes
 * and its operands: {@code #3} is a slot, {@code $3} a number that the stage gives, and {@code 3}
 * itself.
 */
public final class StagePrograms {
  /**
   * The calls before a loop's first trial, and between two. HotSpot profiles 5,000 calls of a
   * method before it compiles it, and leaves out a loop that has not run in those.
   */
  private static final int FIRST_TRIAL = 3500;

  private static final int TRIAL_INTERVAL = 1500;
  private static final int HURRIED_TRIAL_INTERVAL = 128;

  /** After so many trials in vain, C2 may have inlined the stage, which stops its own count. */
  private static final int PATIENT_TRIALS = 5;

  /**
   * A stage that runs once a tile is not worth compiling for one picture, but is for an animation.
   * So after a while those that are left are hurried, at a pace that leaves the JIT mostly idle.
   */
  private static final long FIRST_HURRY_NANOS = 3_000_000_000L;

  private static final long HURRY_INTERVAL_NANOS = 50_000_000;

  private final Program[] programs;
  private long nextHurry = System.nanoTime() + FIRST_HURRY_NANOS;

  /** Takes the programs in the order of their stages, in as many strings as they need. */
  public StagePrograms(String... texts) {
    List<Program> all = new ArrayList<>();
    for (String text : texts) {
      for (String line : text.lines().toList()) {
        all.add(new Program(line));
      }
    }
    programs = all.toArray(new Program[0]);
  }

  int size() {
    return programs.length;
  }

  Program get(int stage) {
    return programs[stage];
  }

  /** Counts a call of a cold stage, and says whether to try its loop. */
  boolean isTrialDue(Program program) {
    if (++program.calls < program.nextTrial
        && (program.calls % HURRIED_TRIAL_INTERVAL != 0 || !isHurried(program))) {
      return false;
    }
    program.nextTrial = program.calls + TRIAL_INTERVAL;
    return true;
  }

  private boolean isHurried(Program program) {
    if (!program.hurried && System.nanoTime() - nextHurry > 0) {
      program.hurried = true;
      nextHurry = System.nanoTime() + HURRY_INTERVAL_NANOS;
    }
    return program.hurried;
  }

  /**
   * One stage's program, and how far the JIT has come with its loop. Threads share it without
   * locks: a lost update only moves a trial of the loop.
   */
  static final class Program {
    private final String text;
    private Step[] steps = {};
    private long calls;
    private long nextTrial = FIRST_TRIAL;
    private int failedTrials;
    private boolean hurried;
    boolean compiled;

    Program(String text) {
      this.text = text;
    }

    /**
     * Counts a trial that was slow, and says whether to hurry the JIT with calls that do nothing.
     */
    boolean needsIdleCalls() {
      return ++failedTrials % PATIENT_TRIALS == 0 || hurried;
    }

    /** Most stages of a large graph never run, so each is read at its first use. */
    synchronized Step[] steps() {
      if (steps.length == 0) {
        String[] instructions = text.split(";", -1);
        steps = new Step[instructions.length];
        for (int i = 0; i < steps.length; i++) {
          steps[i] = new Step(instructions[i].split(" "));
        }
      }
      return steps;
    }
  }

  /** An instruction with its operands. */
  static final class Step {
    private final LaneInstruction instruction;
    private final int[] operands = new int[4];

    /** A bit for each operand that is the place of a given number. */
    private int indirect;

    Step(String[] words) {
      instruction = LaneInstruction.valueOf(words[0]);
      for (int i = 0; i < words.length - 1; i++) {
        String word = words[i + 1];
        boolean slot = word.charAt(0) == '#';
        boolean given = word.charAt(0) == '$';
        int number = Integer.parseInt(slot || given ? word.substring(1) : word);
        operands[i] = slot ? number * Tile.SLOT : number;
        indirect |= given ? 1 << i : 0;
      }
    }

    void run(LaneInstruction.Operands arrays, int[] given, int count) {
      instruction.run(
          arrays,
          operand(0, given),
          operand(1, given),
          operand(2, given),
          operand(3, given),
          count);
    }

    private int operand(int i, int[] given) {
      return (indirect & 1 << i) == 0 ? operands[i] : given[operands[i]];
    }
  }
}
