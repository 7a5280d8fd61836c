package dev.lastcall.history;

import static dev.lastcall.history.Micros.NEVER;

/**
 * Gives a {@link Story} two replicas, numbered from 1. Its load is over by 8 s, and the replicas
 * that are left are stopped at 9 s. Each method leaves the story at replica 1.
 */
public final class Fleet {
  private static final long GRACE = 5000;

  private final Story story;
  private Long traffic;
  private long preStop;

  private Fleet(Story story) {
    this.story = story;
  }

  public static Fleet of(Story story) {
    story.replicas = new Plan.Replicas(2, null);
    story.restart(-500, 0).mark(Mark.Kind.SETTLING, 8000).endsAt(10_000);
    return new Fleet(story);
  }

  /** A pod gets traffic for so long, and its signal after so long. */
  public Fleet pods(long traffic, long preStop) {
    this.traffic = traffic;
    this.preStop = preStop;
    return this;
  }

  public Story neverStopped() {
    return story.replica(1);
  }

  /** Replica 1 terminates at 2 s and exits at 2.6 s. */
  public Story oneStopped() {
    end(1, 2000, 2000);
    end(2, 2000, 9000);
    return story.replica(1);
  }

  /**
   * From 1 s to 4.6 s. Replica 3 is ready at 2 s and replica 4 at 4 s, when replicas 1 and 2
   * terminate. Each takes 600 ms to exit.
   *
   * @param version null if the new ones run what the old ones do
   */
  public Story rolledOut(String version) {
    begin(version).restart(1000, 2000).restart(2000, 4000).mark(Mark.Kind.ROLLOUT_ENDED, 4600);
    end(1, 1000, 2000);
    end(2, 1000, 4000);
    end(3, 1000, 9000);
    end(4, 1000, 9000);
    return story.replica(1);
  }

  /** Leaves a replica running to the end, as when work was still unfinished. */
  public static Story leftRunning(Story story, int replica) {
    StoryLife life = story.replica(replica).life();
    life.terminating = life.signal = life.delivered = NEVER;
    life.exit = null;
    return story.mark(Mark.Kind.SETTLE_RAN_OUT, 9900);
  }

  /** A rollout that gets no further than starting replica 3, which is ready then, or never. */
  public Story stuck(long ready) {
    begin("app-2.jar").restart(1000, ready);
    story.life().failedStart = ready == NEVER ? "It exited.\n  | no such column" : null;
    end(1, 1000, 9000);
    end(2, 1000, 9000);
    return story.replica(1);
  }

  private Story begin(String version) {
    story.replicas = new Plan.Replicas(2, new Plan.Rollout(1, 0, version));
    return story.mark(Mark.Kind.ROLLOUT_BEGAN, 1000);
  }

  private void end(int replica, long planned, long at) {
    story
        .replica(replica)
        .stop(Story.ending(planned, "TERM", GRACE, traffic), at, at + preStop)
        .exit(at + 600, 143);
  }
}
