import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * The threads that share out a frame's tiles. They meet at a monitor, since the locks of {@code
 * java.util.concurrent} allocate as they wait.
 */
final class Crew {
  /** A thread takes a few tiles of a row at once, so that threads seldom write one cache line. */
  private static final int SPAN = 4 * Tile.COLUMNS;

  private final Target target;
  private final Tile own;
  private final AtomicInteger next = new AtomicInteger();
  private long frame;
  private boolean drawing;
  private boolean closed;
  private int busy;
  private Throwable failure;

  Crew(int threads, Target target, Supplier<Tile> tiles) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, not " + threads);
    }
    this.target = target;
    own = tiles.get();
    for (int i = 1; i < threads; i++) {
      Tile tile = tiles.get();
      Thread thread = new Thread(() -> help(tile), "cloudloom-kernel-" + i);
      thread.setDaemon(true);
      thread.start();
    }
  }

  void draw() {
    open();
    try {
      work(own);
    } finally {
      finish();
    }
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  private void work(Tile tile) {
    int across = (target.columns - 1) / SPAN + 1;
    int spans = target.columns == 0 ? 0 : across * ((target.rows + Tile.ROWS - 1) / Tile.ROWS);
    for (int span = next.getAndIncrement(); span < spans; span = next.getAndIncrement()) {
      int left = span % across * SPAN;
      for (int x = 0; x < Math.min(SPAN, target.columns - left); x += Tile.COLUMNS) {
        tile.draw(left + x, span / across * Tile.ROWS);
      }
    }
  }

  private void help(Tile tile) {
    for (long joined = join(0); joined > 0; joined = join(joined)) {
      try {
        work(tile);
        leave(null);
      } catch (RuntimeException | Error e) {
        leave(e);
      }
    }
  }

  private synchronized void open() {
    next.set(0);
    frame++;
    drawing = true;
    notifyAll();
  }

  /** Waits for a frame after the last one and returns its number, or 0 once it is time to end. */
  private synchronized long join(long last) {
    try {
      while (!closed && !(drawing && frame != last)) {
        wait();
      }
    } catch (InterruptedException e) {
      return 0;
    }
    if (closed) {
      return 0;
    }
    busy++;
    return frame;
  }

  private synchronized void leave(Throwable thrown) {
    failure = thrown == null ? failure : thrown;
    if (--busy == 0) {
      notifyAll();
    }
  }

  /** Waits only for threads that hold a tile, and for those even if interrupted. */
  private synchronized void finish() {
    drawing = false;
    boolean interrupted = false;
    while (busy > 0) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    target.release();
    Throwable thrown = failure;
    failure = null;
    if (thrown != null) {
      throw new IllegalStateException("a tile could not be drawn", thrown);
    }
  }
}
