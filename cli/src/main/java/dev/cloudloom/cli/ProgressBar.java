package dev.cloudloom.cli;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** One line that redraws itself. Short work never shows it, and finished work wipes it. */
final class ProgressBar implements IntConsumer, AutoCloseable {
  private static final int CELLS = 30;
  private static final long QUIET_MILLIS = 500;
  private static final long REDRAW_MILLIS = 100;

  private final PrintWriter terminal;
  private final int total;
  private final LongSupplier millis;
  private long firstDone;
  private long nextDraw;
  private int width;

  ProgressBar(PrintWriter terminal, int total, LongSupplier millis) {
    this.terminal = terminal;
    this.total = total;
    this.millis = millis;
    nextDraw = millis.getAsLong() + QUIET_MILLIS;
  }

  /** The rate leaves out the first frame, which includes compiling. */
  @Override
  public synchronized void accept(int done) {
    long now = millis.getAsLong();
    if (done == 1) {
      firstDone = now;
    }
    if (now < nextDraw) {
      return;
    }
    nextDraw = now + REDRAW_MILLIS;
    int full = (int) ((long) CELLS * done / total);
    String line = "[" + "#".repeat(full) + "-".repeat(CELLS - full) + "] " + done + "/" + total;
    if (now > firstDone) {
      double rate = (done - 1) * 1000.0 / (now - firstDone);
      long left = Math.round((total - done) / rate);
      line +=
          String.format(Locale.ROOT, "  %.1f frames/s  %d:%02d left", rate, left / 60, left % 60);
    }
    draw(line);
  }

  @Override
  public synchronized void close() {
    if (width > 0) {
      draw("");
      terminal.print('\r');
      terminal.flush();
    }
  }

  private void draw(String line) {
    width = Math.max(width, line.length());
    terminal.print("\r" + line + " ".repeat(width - line.length()));
    terminal.flush();
  }
}
