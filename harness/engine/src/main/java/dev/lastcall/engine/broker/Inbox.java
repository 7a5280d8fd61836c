package dev.lastcall.engine.broker;

import dev.lastcall.engine.load.Transport;
import java.util.BitSet;
import java.util.Optional;
import java.util.Set;

/**
 * A transport through a broker, which is also a witness: the topic or queue in which one workload's
 * messages wait. It reaches the broker past any fault. A task is known by its {@code
 * Dispatch.number()}. Only {@code send} is called beside the other methods, and none of them waits
 * without a bound.
 */
public interface Inbox extends Transport {
  /** Whether {@link #watch} reports each delivery. Otherwise only the probe can show one. */
  boolean seesDeliveries();

  /** Whether {@link #watch} reports each acknowledgement. Otherwise only {@link #left} tells. */
  boolean seesAcknowledgements();

  /** Why the target's present life does not consume yet, and what to change. Empty once it does. */
  Optional<String> whyNotConsuming() throws InterruptedException;

  /** Whether it may consume all the same, in a way that shows only once it has had a message. */
  default boolean mayConsumeUnseen() {
    return false;
  }

  /**
   * The target's consumers that the broker has now, whether or not they have been given any
   * partition or message. A replica may have several. Asked only in a run with replicas.
   */
  Set<BrokerClient> consumers() throws InterruptedException;

  /**
   * As {@link #lifeEnded}, for a replica beside which others go on consuming undisturbed. What
   * takes a wait is finished by later calls of {@link #watch}.
   *
   * @param consumers the names of those that are known to have been this replica's
   */
  void replicaEnded(Set<String> consumers, BrokerLog log) throws InterruptedException;

  /** How many partitions there are. Trial tasks go to each in turn. Asked once it consumes. */
  default int lanes() {
    return 1;
  }

  /** Whether the target can no longer skip a lane's next message as an old one. */
  default boolean positioned(int lane) throws InterruptedException {
    return true;
  }

  /** Reports what has happened since the last call. It is called on a beat, from the load on. */
  void watch(BrokerLog log) throws InterruptedException;

  /** Whether any message, a trial task's too, is waiting or is delivered and not acknowledged. */
  boolean holdsAny() throws InterruptedException;

  /**
   * Returns once the broker has taken back all that a life held, and its last acts are in the log.
   * The life has exited, perhaps without a goodbye.
   */
  void lifeEnded(BrokerLog log) throws InterruptedException;

  /**
   * The tasks that the broker would still deliver. Called once, last, so it may empty the queues
   * and cut off a target that still runs. It also reports the dead letters that are not known yet.
   */
  BitSet left(BrokerLog log) throws InterruptedException;

  @Override
  default boolean keepsConnections() {
    return true;
  }
}
