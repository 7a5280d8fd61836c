package dev.lastcall.engine.compare;

/** Exact one-sided tests, which assume nothing about how a figure is distributed. */
final class Chance {
  /** What chance would bring about less often than this is not put down to it. */
  private static final double RARE = 0.001;

  private Chance() {}

  /** The sign test: whether so many heads, against so many tails, are too many for a fair coin. */
  static boolean tooLopsided(int heads, int tails) {
    int tosses = heads + tails;
    double[] logs = logFactorials(tosses);
    double chance = 0;
    for (int k = heads; k <= tosses; k++) {
      chance += Math.exp(logChoose(logs, tosses, k) - tosses * Math.log(2));
    }
    return chance < RARE;
  }

  /** Fisher's test: whether too many of the failures fell to the new runs. */
  static boolean tooManyMore(int oldFailures, int oldRuns, int newFailures, int newRuns) {
    int failures = oldFailures + newFailures;
    int runs = oldRuns + newRuns;
    double[] logs = logFactorials(runs);
    double chance = 0;
    for (int k = newFailures; k <= Math.min(failures, newRuns); k++) {
      chance +=
          Math.exp(
              logChoose(logs, newRuns, k)
                  + logChoose(logs, oldRuns, failures - k)
                  - logChoose(logs, runs, failures));
    }
    return chance < RARE;
  }

  private static double[] logFactorials(int upTo) {
    double[] logs = new double[upTo + 1];
    for (int n = 2; n <= upTo; n++) {
      logs[n] = logs[n - 1] + Math.log(n);
    }
    return logs;
  }

  private static double logChoose(double[] logs, int n, int k) {
    return logs[n] - logs[k] - logs[n - k];
  }
}
