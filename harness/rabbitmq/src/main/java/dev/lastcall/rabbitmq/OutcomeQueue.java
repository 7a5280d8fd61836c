package dev.lastcall.rabbitmq;

import static dev.lastcall.scenario.Spelling.quote;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DeliverCallback;
import dev.lastcall.engine.broker.MessageSource;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Spelling;
import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The messages of a queue of outcomes. The harness consumes them, as the next service would, so
 * that one which was rolled back does not count. If the target consumes the queue, the tracer's
 * copies are read instead.
 */
final class OutcomeQueue implements MessageSource.Subscription {
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final RunningBroker broker;
  private final Server server;
  private final String queue;
  private final Queue<Message> copies = new ConcurrentLinkedQueue<>();
  private final Queue<Message> taken = new ConcurrentLinkedQueue<>();
  private @Nullable Tap tap;
  private volatile boolean subscribed;

  OutcomeQueue(RunningBroker broker, String queue) {
    this.broker = broker;
    this.queue = queue;
    server = broker.server;
    broker.outcomeQueues.add(queue);
    broker.firehose.listen(
        copy -> {
          if (!copy.delivery() && copy.queues().contains(queue)) {
            copies.add(copy.message());
          }
        });
  }

  @Override
  public void read(Reading reading, Consumer<MessageSource.Message> sink) {
    if (reading == Reading.EXITED) {
      // What it published last may still be on its way, until its channels have closed.
      var unused = Waiting.until(LAST_WORDS, () -> !broker.sessions.anyChannel());
    }
    if (isLeftAlone()) {
      close();
      if (reading != Reading.LIVE) {
        broker.firehose.flush();
      }
      pass(copies, sink);
    } else {
      consume(reading != Reading.LIVE);
      copies.clear();
    }
    pass(taken, sink);
  }

  private boolean isLeftAlone() {
    if (tap == null && !broker.sessions.everConsumed().contains(queue)) {
      broker.lookForPolls();
    }
    return broker.sessions.everConsumed().contains(queue)
        || broker.topology().type(queue).equals("stream");
  }

  private void consume(boolean all) {
    if (!subscribed && !broker.topology().queues().contains(queue)) {
      return;
    }
    if (tap == null || !tap.channel.isOpen()) {
      subscribed = false;
      tap = new Tap(server, broker.connection, any -> {});
    }
    Channel channel = tap.channel;
    if (!subscribed) {
      DeliverCallback keep = (tag, message) -> taken.add(Message.of(message));
      subscribed =
          server
              .askOfQueue(() -> channel.basicConsume(queue, true, keep, tag -> subscribed = false))
              .isPresent();
    }
    if (all && subscribed) {
      while (server.askOfQueue(() -> channel.messageCount(queue)).orElse(0L) > 0) {
        tap.flush();
      }
      if (channel.isOpen()) {
        tap.flush();
      }
    }
  }

  private static void pass(Queue<Message> messages, Consumer<MessageSource.Message> sink) {
    for (Message message = messages.poll(); message != null; message = messages.poll()) {
      sink.accept(message.asOutcome());
    }
  }

  @Override
  public String advice() {
    Set<String> queues = server.management.topology().queues();
    return queues.contains(queue)
        ? "Check that the target's messages are routed to queue %s. The queues are: %s."
            .formatted(quote(queue), Names.listed(queues))
        : "There is no queue %s. %s If the target does not declare it, list it in the dependency's queues."
            .formatted(quote(queue), Spelling.advice(queue, queues));
  }

  @Override
  public void close() {
    if (tap != null) {
      Server.release(tap.channel);
      tap = null;
    }
  }
}
