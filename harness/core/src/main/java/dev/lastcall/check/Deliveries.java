package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Consumption;
import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Span;
import dev.lastcall.scenario.Carrier;
import java.util.Optional;
import java.util.stream.LongStream;

/** What a broker and the probe showed of each task that is a message. */
record Deliveries(Ledger ledger) {
  /** How users of a broker speak of acknowledging. */
  record Terms(String acknowledged, String neverAcknowledged, String acknowledge, String left) {
    static Terms of(Carrier broker) {
      return broker == Carrier.KAFKA
          ? new Terms(
              "had their offset committed", "no commit", "commit its offset", "left its group")
          : new Terms(
              "were acknowledged", "no acknowledgement", "acknowledge it", "closed its channel");
    }
  }

  boolean isMessage(int task) {
    return ledger.workload(task).carrier().isBroker();
  }

  Terms terms(int task) {
    return Terms.of(ledger.workload(task).carrier());
  }

  Optional<Consumption> consumption(int task) {
    int workload = ledger.task(task).workload();
    return history().consumptions().stream()
        .filter(each -> each.workload() == workload)
        .findFirst();
  }

  /** Whether a delivery of the task to a life would have been seen. */
  boolean seen(int task, int life) {
    ProbeEvidence probe = history().lives().get(life).probe();
    // A probe that followed the client in the first life does so in the next.
    return byBroker(task)
        || (probe.gap() == null && !history().firstLife().probe().receipts().isEmpty());
  }

  /** When the task was delivered to a life, in order. */
  LongStream to(int life, int task) {
    if (!byBroker(task)) {
      return ledger.receipts(task, life);
    }
    long restarted = history().restarted();
    return ledger.sightings(task, Sighting.Kind.DELIVERED).stream()
        .mapToLong(Sighting::at)
        .filter(at -> (at >= restarted) == (life > 0));
  }

  /** The delivery to the first life that led to the task's outcome, or else the last, or NEVER. */
  long deciding(int task) {
    long outcome = ledger.finished(task);
    return to(0, task)
        .filter(at -> at <= outcome)
        .max()
        .orElseGet(() -> to(0, task).min().orElse(NEVER));
  }

  /** By when the broker showed that it was done with the task, or NEVER. */
  long acknowledged(int task) {
    return ledger.sightings(task, Sighting.Kind.ACKNOWLEDGED).stream()
        .mapToLong(Sighting::at)
        .min()
        .orElse(NEVER);
  }

  /** Whether the broker would still have delivered it at the end of the run. */
  boolean left(int task) {
    return !ledger.sightings(task, Sighting.Kind.LEFT_IN_BROKER).isEmpty();
  }

  /** Whether the broker still had it when the first life was over. */
  boolean outlivedFirstLife(int task) {
    long restarted = history().restarted();
    if (left(task) || restarted == NEVER) {
      return left(task);
    }
    return byBroker(task) ? to(1, task).findAny().isPresent() : acknowledged(task) >= restarted;
  }

  boolean finishedInFirstLife(int task) {
    return ledger.finishedInFirstLife(task);
  }

  /** The last time before a moment that the broker took back what the task's consumer held. */
  Optional<Span> absenceBefore(int task, long time) {
    return consumption(task).stream()
        .flatMap(each -> each.absences().stream())
        .filter(absence -> absence.from() < time)
        .reduce((earlier, later) -> later);
  }

  private boolean byBroker(int task) {
    return consumption(task).filter(Consumption::deliveries).isPresent();
  }

  private History history() {
    return ledger.history();
  }
}
