package dev.lastcall.check;

import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Life;
import dev.lastcall.history.Task;
import java.util.Arrays;
import java.util.List;

/**
 * One replica's part of a run as the checks see it, for the reports. The replica is the first life
 * of the part's history. A run with no replicas is its own only part.
 */
public final class LifePart {
  private final Evidence evidence;

  private LifePart(Evidence evidence) {
    this.evidence = evidence;
  }

  /** Each replica that was ever ready, and then the messages that none is known to have had. */
  public static List<LifePart> of(Ledger run) {
    return Evidence.of(run).replicas().stream().map(LifePart::new).toList();
  }

  /** Its index among the run's lives, or {@link Life#UNKNOWN}. */
  public int life() {
    return evidence.isReplica() ? evidence.view().life() : 0;
  }

  public Ledger ledger() {
    return evidence.ledger();
  }

  public History history() {
    return evidence.history();
  }

  public Roles roles() {
    return evidence.roles();
  }

  /** The backlog of each workload. */
  public List<Backlog> backlogs() {
    return evidence.byWorkload().stream().map(Evidence::backlog).toList();
  }

  /** Whether it is a replica that got no stop until all work was done. */
  public boolean outlastedTheLoad() {
    return evidence.isReplica() && !evidence.view().stoppedUnderLoad();
  }

  /** The run's index of one of its tasks. */
  public int inRun(int task) {
    return evidence.isReplica() ? evidence.view().tasks()[task] : task;
  }

  /** Its own index of one of the run's tasks, or {@link Task#NONE}. */
  public int own(int task) {
    return evidence.isReplica()
        ? Math.max(Task.NONE, Arrays.binarySearch(evidence.view().tasks(), task))
        : task;
  }
}
