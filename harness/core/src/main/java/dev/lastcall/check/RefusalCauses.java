package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.util.HashMap;
import java.util.Map;

/** Says what state a replica was in when it did not accept a task. */
final class RefusalCauses {
  static final String READY_LATER =
      "Report ready only once it can serve, with its port open and its dependencies connected.";

  /** Why a task was refused, which completes "these tasks ...". */
  record Cause(String how, String fix, boolean underLoad) {}

  private final Evidence evidence;
  private final History history;
  private final long traffic;
  private final Map<Integer, Long> firstServed = new HashMap<>();
  private final Map<Integer, Long> firstTakenOver = new HashMap<>();

  RefusalCauses(Evidence evidence, long traffic) {
    this.evidence = evidence;
    this.traffic = traffic;
    history = evidence.history();
  }

  /** Whether its replica was already at work on what others had left, which may have filled it. */
  boolean afterItTookOver(Task task) {
    return firstTakenOver.computeIfAbsent(task.life(), this::firstTakenOver) <= task.answered();
  }

  private long firstTakenOver(int life) {
    return evidence.replicas().stream()
        .map(Evidence::view)
        .filter(view -> view.life() == life)
        .flatMap(ReplicaView::seenTakenOver)
        .mapToLong(Span::from)
        .min()
        .orElse(NEVER);
  }

  boolean anyInService(Task task) {
    return history.lives().stream()
        .anyMatch(
            life ->
                life.ready() <= task.dispatched()
                    && task.due() < withdrawn(life)
                    && (life.exit() == null || task.due() < life.exit().at()));
  }

  long withdrawn(Life life) {
    return life.terminating() == NEVER ? NEVER : life.terminating() + traffic;
  }

  boolean beforeItServed(Task task) {
    return history.isReplacement(task.life())
        && task.due() < firstServed.computeIfAbsent(task.life(), this::firstServed);
  }

  private long firstServed(int life) {
    return evidence
        .tasks(task -> task.life() == life && task.answer() == Answer.ACCEPTED)
        .mapToLong(task -> evidence.task(task).due())
        .min()
        .orElse(NEVER);
  }

  Cause of(int index) {
    Task task = evidence.task(index);
    Life life = history.lives().get(task.life());
    String by = "were refused by " + history.nameOf(task.life());
    if (task.sent() == NEVER && !anyInService(task)) {
      return new Cause(
          "found no replica ready",
          "Keep a replica ready throughout: lower stop.rollout.unavailable, or add replicas.",
          false);
    }
    if (task.answered() >= life.signal()) {
      long held = evidence.pauses().held(life.terminating(), life.signal());
      boolean hasHook = life.signal() - life.terminating() - held > evidence.tolerances().timer();
      return new Cause(
          by + " after its signal, while it still got traffic",
          ServesWhileTerminating.signalLater(hasHook),
          false);
    }
    if (task.answered() >= life.terminating()) {
      return new Cause(
          by + " during its preStop",
          "The hook must leave intake open for stop.traffic. If the replica was full, lower the"
              + " load.",
          true);
    }
    if (beforeItServed(task)) {
      long served = firstServed.computeIfAbsent(task.life(), this::firstServed);
      return new Cause(
          by
              + ", which had reported ready"
              + (served == NEVER
                  ? " and never served"
                  : " " + Words.time(served - life.ready()) + " before it served"),
          READY_LATER,
          false);
    }
    return new Cause(
        by + ", which was in service",
        "See target.log. If it was full, add replicas or lower the load, or allow that with"
            + " expect.rejections.",
        true);
  }
}
