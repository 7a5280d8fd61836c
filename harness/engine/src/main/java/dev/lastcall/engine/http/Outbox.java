package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import java.nio.channels.Selector;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.io.ManagedSelector;

/**
 * Has the thread that reads the replies write the requests too, a few between reads. Under a steep
 * load a second thread outruns it, and opens hundreds of connections while their replies lie
 * unread.
 */
final class Outbox implements ManagedSelector.SelectorUpdate, AutoCloseable {
  static final int BETWEEN_READS = 16;

  private final ManagedSelector reader;
  private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean asked = new AtomicBoolean();

  private record Waiting(Dispatch task, Runnable write) {}

  Outbox(ManagedSelector reader) {
    this.reader = reader;
  }

  void add(Dispatch task, Runnable write) {
    waiting.add(new Waiting(task, write));
    askForTurn();
  }

  private void askForTurn() {
    if (!waiting.isEmpty() && asked.compareAndSet(false, true)) {
      reader.submit(this);
    }
  }

  @Override
  public void update(Selector selector) {
    try {
      for (int n = 0; n < BETWEEN_READS; n++) {
        Waiting next = waiting.poll();
        if (next == null) {
          return;
        }
        next.task.takenUp();
        next.write.run();
      }
    } finally {
      asked.set(false);
      askForTurn();
    }
  }

  /** Gives up on the tasks that still wait. */
  @Override
  public void close() {
    for (Waiting next = waiting.poll(); next != null; next = waiting.poll()) {
      next.task.end(next.task.now(), Answer.UNSENT, Task.Trouble.DRIVER, Dispatch.Reply.NONE);
    }
  }
}
