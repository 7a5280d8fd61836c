package dev.lastcall.indexer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes tasks from a queue. What it has not acknowledged by the close, the broker takes back. */
public class RabbitInlet implements Inlet {
  private static final Logger LOG = LoggerFactory.getLogger(RabbitInlet.class);
  private static final String CONSUMER = "indexer";

  private final Workers workers;
  private final Connection connection;
  private final Channel channel;
  private final ResultSink results;

  public RabbitInlet(Workers workers) throws IOException {
    this.workers = workers;
    connection = RabbitConnections.open(workers.settings());
    channel = connection.createChannel();
    results = RabbitResultSink.open(workers.settings());
  }

  @Override
  public void start() throws IOException {
    String queue = workers.settings().source();
    RabbitConnections.declare(channel, queue);
    channel.basicQos(prefetch());
    channel.basicConsume(
        queue,
        /* autoAck= */ false,
        CONSUMER,
        (consumer, delivery) -> take(delivery),
        consumer -> giveUp(new IOException("The broker cancelled the consumer of " + queue)),
        (consumer, signal) -> channelClosed(signal));
  }

  @Override
  public void stopTaking() {
    send("cancel", () -> channel.basicCancel(CONSUMER));
  }

  /** The broker answers the close only after the acks that were sent before it. */
  @Override
  public void close() {
    connection.abort(RabbitConnections.answerMillis(workers.settings()));
    results.close();
  }

  /**
   * No more than the pool's queue holds. Adding the workers would overfill it: an ack brings the
   * next message before its worker has taken another task.
   */
  protected int prefetch() {
    return workers.settings().queue();
  }

  protected void handOff(Runnable task, long tag) {
    try {
      workers.pool().execute(task);
    } catch (RejectedExecutionException e) {
      // It was on its way when the consumer was cancelled.
      send("requeue", () -> channel.basicReject(tag, /* requeue= */ true));
    }
  }

  /** Answers a message whose work has ended. One that failed goes to the dead letters, if any. */
  protected void answer(long tag, boolean added) {
    if (added) {
      acknowledge(tag);
    } else {
      send("reject", () -> channel.basicReject(tag, /* requeue= */ false));
    }
  }

  /** Only this one: with {@code multiple}, it would cover earlier tasks that are still running. */
  protected final void acknowledge(long tag) {
    send("ack", () -> channel.basicAck(tag, /* multiple= */ false));
  }

  private void take(Delivery delivery) {
    long tag = delivery.getEnvelope().getDeliveryTag();
    handOff(new IndexTask(() -> work(new String(delivery.getBody(), UTF_8), tag)), tag);
  }

  private void work(String id, long tag) throws InterruptedException {
    boolean added = workers.index().add(id);
    results.publish(id, added);
    answer(tag, added);
  }

  private void channelClosed(ShutdownSignalException signal) {
    if (signal.isInitiatedByApplication()) {
      return;
    }
    // The broker has taken these back, and will deliver them again.
    workers.pool().getQueue().clear();
    if (!signal.isHardError()) {
      // The client recovers a lost connection, but not a channel that the broker has closed.
      giveUp(signal);
    }
  }

  private static void giveUp(Exception cause) {
    IndexerService.giveUp(Thread.currentThread(), cause);
  }

  /** A command fails only with its connection, and the broker then requeues every open message. */
  private static void send(String name, BrokerCommand command) {
    try {
      command.send();
    } catch (IOException | ShutdownSignalException e) {
      LOG.warn("The broker did not get the {}: {}", name, e.toString());
    }
  }

  private interface BrokerCommand {
    void send() throws IOException;
  }
}
