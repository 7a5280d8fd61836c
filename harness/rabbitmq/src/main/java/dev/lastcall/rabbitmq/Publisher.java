package dev.lastcall.rabbitmq;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Publishes each task once. A thread of its own writes, since a broker may stop reading. */
final class Publisher implements AutoCloseable {
  private static final long SWEEP_MILLIS = 10;

  private final Connection connection;
  private final MessageTemplate template;
  private final Duration timeout;
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Waiting.daemons("lastcall-publisher"));
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Waiting.daemons("lastcall-confirms"));

  /** In the order of their deadlines. */
  private final Queue<Publication> awaited = new ConcurrentLinkedQueue<>();

  private ConfirmedChannel channel;
  private volatile @Nullable String blocked;

  Publisher(Server server, MessageTemplate template, Duration timeout) {
    this.template = template;
    this.timeout = timeout;
    connection = server.connect("/");
    connection.addBlockedListener(reason -> blocked = reason, () -> blocked = null);
    channel = server.ask(() -> new ConfirmedChannel(connection));
    var unused = timer.scheduleWithFixedDelay(this::sweep, 0, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  void send(Dispatch task) {
    var next =
        new Publication(task, template.fill(task.values(), task.id(), task.number()), timeout);
    awaited.add(next);
    writer.execute(() -> write(next));
  }

  private void write(Publication next) {
    try {
      if (!channel.isOpen()) {
        channel = new ConfirmedChannel(connection);
      }
      channel.publish(template.exchange, next);
    } catch (IOException | ShutdownSignalException e) {
      next.abandon(Task.Trouble.CUT, String.valueOf(e.getMessage()));
    }
  }

  private void sweep() {
    for (Publication oldest = awaited.peek();
        oldest != null && (oldest.ended() || System.nanoTime() - oldest.deadline > 0);
        oldest = awaited.peek()) {
      oldest.abandon(Task.Trouble.HUNG, requireNonNullElse(blocked, ""));
      awaited.poll();
    }
  }

  String explain(Task trial, String reply) {
    String said = reply.isEmpty() ? "" : " (" + reply + ")";
    if (trial.trouble() == Task.Trouble.UNROUTED) {
      return "no queue took the message%s. Check its routing key and its headers against the bindings."
          .formatted(said);
    }
    if (trial.trouble() == Task.Trouble.HUNG) {
      return "the broker did not confirm it within %s%s.".formatted(Words.time(timeout), said);
    }
    return trial.answer() == Answer.REJECTED
        ? "the broker answered with a nack, as it does for a full queue with x-overflow:"
            + " reject-publish."
        : "it could not be published" + said + ".";
  }

  @Override
  public void close() {
    writer.shutdownNow();
    timer.shutdownNow();
    awaited.forEach(each -> each.abandon(Task.Trouble.DRIVER, ""));
    Server.hangUp(connection);
  }
}
