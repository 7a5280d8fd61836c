package dev.lastcall.check;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Sighting;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The accepted messages, by what their broker showed. A count that no witness could make is null.
 *
 * @param kept what the broker still had when the first life was over, or with replicas at the end.
 *     The next two divide it
 */
public record MessageCounts(
    int kept,
    @Nullable Integer neverDelivered,
    @Nullable Integer deliveredNotAcknowledged,
    int acknowledgedWithNoOutcome,
    int deadLettered,
    @Nullable Integer doneTwice) {

  /** The counts, or nothing if no task went through a broker. */
  public static Optional<MessageCounts> of(Ledger ledger) {
    if (ledger.history().consumptions().isEmpty()) {
      return Optional.empty();
    }
    Evidence run = Evidence.of(ledger);
    Deliveries broker = run.deliveries();
    List<Evidence> workloads =
        run.byWorkload().stream().filter(it -> it.workload().carrier().isBroker()).toList();
    int[] all = run.tasks(Answer.ACCEPTED).filter(broker::isMessage).toArray();
    int[] kept = Arrays.stream(all).filter(broker::outlivedFirstLife).toArray();
    boolean seen = Arrays.stream(kept).allMatch(task -> broker.seen(task, 0));
    int delivered =
        count(kept, task -> broker.finishedInFirstLife(task) || delivered(broker, task));
    NoPhantomWork repeats = new NoPhantomWork(run);
    return Optional.of(
        new MessageCounts(
            kept.length,
            seen ? kept.length - delivered : null,
            seen ? delivered : null,
            count(all, task -> ledger.owed(task) && !broker.left(task)),
            count(all, task -> !ledger.sightings(task, Sighting.Kind.DEAD_LETTERED).isEmpty()),
            workloads.stream().allMatch(NoPhantomWork::seesRepeats)
                ? count(all, task -> repeats.timesDone(task).size() > 1)
                : null));
  }

  private static boolean delivered(Deliveries broker, int task) {
    History history = broker.ledger().history();
    return IntStream.range(0, history.replicated() ? history.lives().size() : 1)
        .anyMatch(life -> broker.to(life, task).findAny().isPresent());
  }

  private static int count(int[] tasks, IntPredicate wanted) {
    return (int) IntStream.of(tasks).filter(wanted).count();
  }
}
