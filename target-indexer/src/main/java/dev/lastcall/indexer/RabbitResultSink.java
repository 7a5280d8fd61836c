package dev.lastcall.indexer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.MessageProperties;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes outcomes to a queue. It has a connection of its own, since a broker that is short of
 * memory stops reading from publishers, and would then miss the acks too.
 */
final class RabbitResultSink implements ResultSink {
  private static final Logger LOG = LoggerFactory.getLogger(RabbitResultSink.class);
  private static final long PAUSE_MILLIS = 200;

  private final Connection connection;
  private final String queue;
  // Confirms are awaited by channel, so each worker needs one to itself while it publishes.
  private final Queue<Channel> idle = new ConcurrentLinkedQueue<>();

  private RabbitResultSink(IndexerSettings settings, String queue) throws IOException {
    this.connection = RabbitConnections.open(settings);
    this.queue = queue;
    for (int worker = 0; worker < settings.workers(); worker++) {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      idle.add(channel);
    }
    RabbitConnections.declare(idle.element(), queue);
  }

  static ResultSink open(IndexerSettings settings) throws IOException {
    String queue = settings.results();
    return queue == null ? NONE : new RabbitResultSink(settings, queue);
  }

  /** Keeps trying while the broker is away. */
  @Override
  public void publish(String id, boolean added) throws InterruptedException {
    byte[] body = ResultSink.json(id, added).getBytes(UTF_8);
    Channel channel = idle.remove();
    try {
      while (!isConfirmed(channel, body)) {
        Thread.sleep(PAUSE_MILLIS);
      }
    } finally {
      idle.add(channel);
    }
  }

  /** Does not wait: a result that is still unsent belongs to a task that will be done again. */
  @Override
  public void close() {
    connection.abort(1);
  }

  private boolean isConfirmed(Channel channel, byte[] body) throws InterruptedException {
    try {
      channel.basicPublish("", queue, MessageProperties.PERSISTENT_BASIC, body);
      return channel.waitForConfirms();
    } catch (IOException | ShutdownSignalException | IllegalStateException e) {
      // The last comes from a recovering channel that is not in confirm mode yet.
      LOG.warn("A result is not published yet: {}", e.toString());
      return false;
    }
  }
}
