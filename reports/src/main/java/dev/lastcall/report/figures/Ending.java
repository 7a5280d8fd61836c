package dev.lastcall.report.figures;

import dev.lastcall.scenario.Words;

/** Where a task ended up. Every task has exactly one ending. */
public enum Ending {
  COMPLETED("accepted, then completed"),
  FAILED("accepted, then recorded as failed"),
  HANDED_BACK("accepted, handed back for a later start, and not finished since"),
  LOST("accepted, and never finished or handed back"),
  UNFINISHED("accepted, with no outcome, but not seen to be lost"),
  REJECTED("told \"not now\""),
  ERRORED("answered with any other status"),
  UNSENT("never written to the target"),
  UNKNOWN("written, with no reply");

  private final String meaning;

  Ending(String meaning) {
    this.meaning = meaning;
  }

  public String meaning() {
    return meaning;
  }

  /** Whether tasks with this ending were accepted. */
  public boolean accepted() {
    return switch (this) {
      case COMPLETED, FAILED, HANDED_BACK, LOST, UNFINISHED -> true;
      case REJECTED, ERRORED, UNSENT, UNKNOWN -> false;
    };
  }

  /** The ending as a report prints it. */
  public String label() {
    return Words.of(this).replace('-', ' ');
  }
}
