package dev.lastcall.cli;

import dev.lastcall.engine.run.Progress;
import java.io.PrintWriter;

/** Shows a run's steps, and its counts: in place on a terminal, else once a second. */
final class TerminalProgress implements Progress {
  private static final String ERASE_LINE = "\r\u001b[K";
  private static final long BETWEEN_LINES = 1_000_000_000;

  private final PrintWriter out;
  private final boolean terminal;
  private long nextLine = System.nanoTime();

  TerminalProgress(PrintWriter out, boolean terminal) {
    this.out = out;
    this.terminal = terminal;
  }

  @Override
  public synchronized void step(String what) {
    out.println((terminal ? ERASE_LINE : "") + "  " + what);
    out.flush();
    nextLine = System.nanoTime() + BETWEEN_LINES / 2;
  }

  @Override
  public synchronized void counts(String line) {
    if (terminal) {
      out.print(ERASE_LINE + "    " + line);
    } else if (System.nanoTime() - nextLine >= 0) {
      out.println("    " + line);
      nextLine = System.nanoTime() + BETWEEN_LINES;
    }
    out.flush();
  }
}
