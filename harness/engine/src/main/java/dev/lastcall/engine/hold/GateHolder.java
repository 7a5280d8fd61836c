package dev.lastcall.engine.hold;

import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.scenario.Step;
import java.util.Optional;
import java.util.stream.IntStream;

/** Holds a call, a reply or an acknowledgement on the way. */
public final class GateHolder implements Holder {
  /** So many tasks from the first one on are followed. */
  private static final int FOLLOWED = 20_000;

  private final Gate gate;
  private final Step step;
  private final int fromTask;
  private final int untilTask;

  /** Make it before the trial, whose tasks show the gate whether ids can be seen at all. */
  public GateHolder(Gate gate, Step step, TaskIds ids, int fromTask, int tasks) {
    this.gate = gate;
    this.step = step;
    this.fromTask = fromTask;
    untilTask = Math.min(tasks, fromTask + FOLLOWED);
    gate.know(
        ids,
        IntStream.concat(IntStream.range(fromTask, untilTask), IntStream.range(tasks, ids.size())));
  }

  @Override
  public void aim() {
    gate.aim(step, fromTask, untilTask);
  }

  @Override
  public Optional<Catch> caught() {
    return gate.held();
  }

  @Override
  public void release() {
    gate.release();
  }

  @Override
  public void withhold() {
    gate.withhold();
  }
}
