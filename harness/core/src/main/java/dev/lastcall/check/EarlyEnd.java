package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

/** Explains a task whose reply ended in good order, and before it was whole. */
record EarlyEnd(Evidence evidence, int task) {
  private static final String FINISH =
      "Let each open stream finish before exiting. If one must be given up, break it off, so that"
          + " its client sees an error.";

  LossCause.Why why() {
    boolean stopping = evidence.task(task).answered() >= evidence.terminating();
    String how =
        "had their stream ended early%s: it closed in good order, but not as outcomes.response says%s"
            .formatted(stopping ? " during shutdown" : "", byJob());
    if (stopping && evidence.crashTest()) {
      return new LossCause.Why(how, "Send the reply in chunks, so that its client sees a cut.");
    }
    return new LossCause.Why(
        how,
        stopping
            ? FINISH
            : "See target.log for why. Reject a task before its reply begins, or break the stream"
                + " off, so that its client sees an error.");
  }

  private String byJob() {
    return evidence.work(task).stream()
        .filter(job -> job.interrupted() != NEVER || job.error() != null)
        .findFirst()
        .map(
            job ->
                "; their job on %s %s"
                    .formatted(
                        PoolView.quoted(evidence.pool(job)),
                        job.interrupted() != NEVER
                            ? "was interrupted"
                            : "threw " + String.valueOf(job.error()).split(":", 2)[0]))
        .orElse("");
  }
}
