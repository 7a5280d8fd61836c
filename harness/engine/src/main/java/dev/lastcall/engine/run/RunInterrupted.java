package dev.lastcall.engine.run;

/** The run was ended by Ctrl-C or an interrupt. What it had seen is saved. */
public final class RunInterrupted extends RuntimeException {
  public RunInterrupted(String message) {
    super(message);
  }
}
