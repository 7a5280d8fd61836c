package dev.lastcall.cli;

import dev.lastcall.verdict.Verdict;

/** The command's exit codes. */
final class ExitCode {
  static final int PASS = 0;
  static final int FAIL = 1;
  static final int INCONCLUSIVE = 2;
  static final int BAD_SETUP = 3;
  static final int INTERRUPTED = 130;

  static int of(Verdict verdict) {
    return switch (verdict) {
      case PASS -> PASS;
      case FAIL -> FAIL;
      case INCONCLUSIVE, SKIPPED -> INCONCLUSIVE;
    };
  }
}
