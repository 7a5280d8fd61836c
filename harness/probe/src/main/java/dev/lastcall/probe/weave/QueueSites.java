package dev.lastcall.probe.weave;

import dev.lastcall.probe.watch.Signal;
import java.util.List;

/** Where the JDK's blocking queues are woven. Methods that only call one of these are left out. */
final class QueueSites extends SiteTable {
  private static final String DRAIN = "drainTo(Ljava/util/Collection;I";

  QueueSites() {
    for (String name : List.of("ArrayBlockingQueue", "LinkedBlockingQueue")) {
      Row queue = in(CONCURRENT + name);
      queue
          .add(returning("poll()", TOP, Signal.POLLED))
          .add(returning(DRAIN, 1, Signal.QUEUE_DRAINED));
      offers(queue, "offer(").around("put(", 1, Signal.PUTTING, Signal.OFFERED);
      takes(queue, "remove(Ljava/lang/Object;", "take(", "poll(");
    }
    Row priority = in(CONCURRENT + "PriorityBlockingQueue");
    offers(priority, "offer(Ljava/lang/Object;)");
    takes(priority, "remove(Ljava/lang/Object;", "take(", "poll(");
    Row delay = in(CONCURRENT + "DelayQueue");
    offers(delay, "offer(Ljava/util/concurrent/Delayed;)");
    takes(delay, "remove(Ljava/lang/Object;", "take(", "poll(");
    Row deque = in(CONCURRENT + "LinkedBlockingDeque");
    for (String end : List.of("First(", "Last(")) {
      offers(deque, "offer" + end).around("put" + end, 1, Signal.PUTTING, Signal.OFFERED);
    }
    takes(deque, "removeFirstOccurrence(", "takeFirst(", "takeLast(", "pollFirst(", "pollLast(");
  }

  private static Row offers(Row queue, String offer) {
    return queue
        .add(returningFalse(offer, NOTHING, Signal.NOT_PUT))
        .around(offer, 1, Signal.PUTTING, Signal.OFFERED);
  }

  private void takes(Row queue, String remove, String... takes) {
    for (String take : takes) {
      queue.add(entry(take, NOTHING, Signal.ASKING)).add(returning(take, TOP, Signal.TAKEN));
    }
    queue
        .add(entry(DRAIN, NOTHING, Signal.ASKING_FOR_ALL))
        .add(before(DRAIN, "add", TOP, Signal.TAKEN_WITH_OTHERS))
        .add(entry(remove, 1, Signal.PICKING))
        .add(returningTrue(remove, NOTHING, Signal.PICKED))
        // Under the queue's lock, where nobody else can take what is about to be cleared.
        .add(after("clear(", "lock", NOTHING, Signal.CLEARING).oneOf("clear"))
        .add(after("clear(", "fullyLock", NOTHING, Signal.CLEARING).oneOf("clear"));
  }
}
