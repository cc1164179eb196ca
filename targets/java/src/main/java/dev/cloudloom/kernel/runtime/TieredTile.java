package dev.cloudloom.kernel.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A tile whose stages are interpreted until C2 has compiled them. Before that, a stage's own loop
 * boxes every vector and is about a hundred times slower than it will be. The interpreter's few
 * loops serve all stages, and are about four times slower.
 *
 * <p>The calls of a cold stage count towards the JIT's thresholds, so the busiest are compiled
 * first. Now and then its loop is tried on real work. That shows the JIT which way its branches go,
 * and its speed tells when it has been compiled.
 */
public abstract class TieredTile extends Tile implements IntConsumer {
  private static final MethodHandle ACCEPT = findAccept();

  /** Not a constant to the JIT, which would otherwise copy the interpreter into every stage. */
  private final MethodHandle interpreter = ACCEPT;

  /** For each stage, whether this thread still hands it to {@link #interpret}. */
  protected final boolean[] cold;

  private final StagePrograms programs;
  private final StagePrograms.Step[][] steps;
  private final LaneInstruction.Operands arrays;
  private final int[] numbers;
  private int givenCount;
  private int coldCount;
  private boolean idling;

  protected TieredTile(
      OutputBuffer target, int floatSlots, int intSlots, StagePrograms programs, int mostGiven) {
    super(target, floatSlots, intSlots);
    this.programs = programs;
    steps = new StagePrograms.Step[programs.size()][];
    cold = new boolean[programs.size()];
    Arrays.fill(cold, true);
    numbers = new int[mostGiven];
    arrays = new LaneInstruction.Operands(floats, ints, new Object[mostGiven]);
  }

  private static MethodHandle findAccept() {
    try {
      MethodType type = MethodType.methodType(void.class, int.class);
      return MethodHandles.publicLookup().findVirtual(IntConsumer.class, "accept", type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls a stage's method again, with the arguments that it has just given. */
  protected abstract void rerun(int stage);

  public final TieredTile given(int number) {
    numbers[givenCount++] = number;
    return this;
  }

  public final TieredTile given(float number) {
    return given(Float.floatToRawIntBits(number));
  }

  public final TieredTile given(boolean condition) {
    return given(condition ? 1 : 0);
  }

  public final TieredTile given(Object object) {
    arrays.objects[givenCount++] = object;
    return this;
  }

  protected final int givenInt(int place) {
    return numbers[place];
  }

  protected final float givenFloat(int place) {
    return Float.intBitsToFloat(numbers[place]);
  }

  protected final Object givenObject(int place) {
    return arrays.objects[place];
  }

  /** Does a cold stage's work, in whichever way is best by now. */
  public final void interpret(int stage, int count) {
    try {
      coldCount = count;
      interpreter.invokeExact((IntConsumer) this, stage);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * The rest of {@link #interpret}, under a name of the JDK's, which an obfuscator leaves alone.
   */
  @Override
  public final void accept(int stage) {
    givenCount = 0;
    if (idling) {
      return;
    }
    StagePrograms.Program program = programs.get(stage);
    if (steps[stage] == null) {
      steps[stage] = program.steps();
    }
    int vectors = (coldCount + WIDTH - 1) >> SHIFT;
    int operations = vectors * steps[stage].length;
    if (program.compiled || !WarmUp.isInterpreterWorthUsing(operations)) {
      runLoop(stage, program.compiled || WarmUp.hasGivenUp());
    } else if (programs.isTrialDue(program)) {
      tryLoop(stage, program, operations);
    } else {
      for (StagePrograms.Step step : steps[stage]) {
        step.run(arrays, numbers, vectors << SHIFT);
      }
    }
  }

  private void tryLoop(int stage, StagePrograms.Program program, int operations) {
    long start = System.nanoTime();
    runLoop(stage, false);
    if (WarmUp.wasCompiled(System.nanoTime() - start, operations)) {
      program.compiled = true;
    } else if (program.needsIdleCalls()) {
      idling = true;
      for (int i = 0; i < WarmUp.IDLE_CALLS; i++) {
        rerun(stage);
      }
      idling = false;
    }
  }

  private void runLoop(int stage, boolean fromNowOn) {
    cold[stage] = false;
    rerun(stage);
    cold[stage] = !fromNowOn;
  }
}
