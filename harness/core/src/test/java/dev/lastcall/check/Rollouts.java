package dev.lastcall.check;

import dev.lastcall.history.Fleet;
import dev.lastcall.history.Story;
import dev.lastcall.scenario.Expect;

/** Stories of a {@link Fleet} that does all well, and whose stops meet work. */
final class Rollouts {
  private Rollouts() {}

  static Fleet logging(Expect expect) {
    return Fleet.of(new Story(expect, Story.LOG));
  }

  static Story oneStopped(Expect expect) {
    return working(logging(expect).oneStopped(), 2);
  }

  static Story rolledOut(Expect expect) {
    return working(logging(expect).rolledOut("app-2.jar"), 4);
  }

  static Story rolledOut() {
    return rolledOut(Expect.NOTHING);
  }

  /** Each replica does one task, and the old ones do theirs across the stop. */
  static Story working(Story story, int replicas) {
    long[] sent = {1800, 3800, 5000, 5100};
    for (int replica = 1; replica <= replicas; replica++) {
      story.replica(replica).accepted(sent[replica - 1]).completed(sent[replica - 1] + 700);
    }
    return story.replica(1);
  }
}
