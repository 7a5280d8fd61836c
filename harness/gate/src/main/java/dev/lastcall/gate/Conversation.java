package dev.lastcall.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One connection, as a row of round trips. A round trip is a task's if its call or its reply holds
 * the task's id, or if it is part of a transaction in which an earlier one did.
 */
final class Conversation {
  /** Enough for an id that two reads have split. */
  private static final int OVERLAP = 40;

  private final String route;
  private final Protocol protocol;
  private final Ledger ledger;

  private final Set<Integer> called = new HashSet<>();
  private final Set<Integer> replied = new HashSet<>();
  private Set<Integer> inTransaction = Set.of();
  private boolean calling;
  private boolean answered = true;
  private String label = "";
  private String tail = "";
  private volatile @Nullable Hold heldCall;
  private @Nullable Hold heldReply;

  Conversation(String route, Protocol protocol, Ledger ledger) {
    this.route = route;
    this.protocol = protocol;
    this.ledger = ledger;
  }

  /** Returns whether these bytes may go on to the dependency, once that is known. */
  boolean call(byte[] bytes) throws InterruptedException {
    Hold hold = noteCall(new String(bytes, ISO_8859_1));
    if (hold == null) {
      return true;
    }
    heldCall = hold;
    return hold.awaitRelease();
  }

  /** Returns once these bytes may go on to the target. */
  void reply(byte[] bytes) throws InterruptedException {
    Hold hold = noteReply(new String(bytes, ISO_8859_1));
    ended();
    if (hold != null) {
      hold.awaitRelease();
      hold.passed();
    }
  }

  /** The dependency has answered or hung up, so it has acted on a call that was let go. */
  void ended() {
    Hold hold = heldCall;
    if (hold != null) {
      hold.passed();
    }
  }

  /** The target has closed its side. */
  synchronized void hungUp() {
    if (heldReply != null) {
      heldReply.hangUp();
    }
  }

  private synchronized @Nullable Hold noteCall(String bytes) {
    boolean first = !calling;
    Set<Integer> tasks = new HashSet<>();
    if (first) {
      calling = true;
      answered = false;
      called.clear();
      replied.clear();
      tail = "";
      label = protocol.label(bytes);
      tasks.addAll(inTransaction);
    }
    if (protocol.acknowledges(bytes)) {
      return ledger.pass(route, "ack", List.of(), true, "");
    }
    tasks.addAll(named(bytes));
    tasks.removeAll(called);
    called.addAll(tasks);
    return ledger.pass(route, "call", tasks, first, label);
  }

  private synchronized @Nullable Hold noteReply(String bytes) {
    boolean first = !answered;
    tail = calling ? "" : tail;
    calling = false;
    answered = true;
    Set<Integer> tasks = new HashSet<>(called);
    tasks.addAll(named(bytes));
    tasks.removeAll(replied);
    replied.addAll(tasks);
    inTransaction = protocol.leavesTransactionOpen(bytes) ? Set.copyOf(replied) : Set.of();
    heldReply = ledger.pass(route, "reply", tasks, first, label);
    return heldReply;
  }

  private Set<Integer> named(String bytes) {
    String text = tail + bytes;
    tail = text.substring(Math.max(0, text.length() - OVERLAP));
    return Protocol.isEncrypted(bytes)
        ? Set.of()
        : ledger.ids().in(text, protocol.sendsBinaryIds());
  }
}
