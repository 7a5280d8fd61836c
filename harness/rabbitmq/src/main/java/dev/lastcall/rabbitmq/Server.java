package dev.lastcall.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;

/** The harness's ways to one broker, past any fault. It closes the connections that it opened. */
final class Server implements AutoCloseable {
  /** The two users. Only the target's traffic is traced. */
  static final String HARNESS = "lastcall-harness";

  static final String TARGET = "lastcall";

  /** The virtual host of the broker's events, which outlives a reset. */
  static final String EVENTS = "lastcall-events";

  /** How long the broker may take over anything. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final int CLOSING_MILLIS = 1000;

  final String name;
  final Management management;
  private final Lease lease;
  private final Queue<Connection> connections = new ConcurrentLinkedQueue<>();

  /** Something that is asked over AMQP. */
  interface Call<T> {
    T make() throws IOException, TimeoutException;
  }

  Server(String name, Lease lease) {
    this.name = name;
    this.lease = lease;
    management = new Management(name, lease);
  }

  Connection connect(String virtualHost) {
    var factory = new ConnectionFactory();
    factory.setHost(lease.address().outside().host());
    factory.setPort(lease.address().outside().port());
    factory.setVirtualHost(virtualHost);
    factory.setUsername(HARNESS);
    factory.setPassword(lease.password());
    factory.setAutomaticRecoveryEnabled(false);
    factory.setRequestedHeartbeat(0);
    factory.setChannelRpcTimeout((int) PATIENCE.toMillis());
    factory.setThreadFactory(Waiting.daemons("lastcall-rabbitmq"));
    Connection connection = ask(factory::newConnection);
    connections.add(connection);
    return connection;
  }

  <T> T ask(Call<T> call) {
    try {
      return call.make();
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      throw lost(e.getCause() instanceof ShutdownSignalException closed ? closed : e);
    }
  }

  /** Asks about a queue that the target may just have deleted, or may keep to itself. */
  <T> Optional<T> askOfQueue(Call<T> call) {
    return ask(
        () -> {
          try {
            return Optional.ofNullable(call.make());
          } catch (IOException e) {
            if (e.getCause() instanceof ShutdownSignalException closed && !closed.isHardError()) {
              return Optional.empty();
            }
            throw e;
          }
        });
  }

  void await(String what, Callable<Boolean> condition) {
    if (!Waiting.until(PATIENCE, condition)) {
      throw late(what);
    }
  }

  ServerLost late(String what) {
    return lost(new TimeoutException("it did not " + what + " in " + Words.time(PATIENCE)));
  }

  private ServerLost lost(Exception cause) {
    return new ServerLost(RunningDependency.title(name), cause);
  }

  /** Closes a channel that may be closed already. The broker takes back what it held. */
  static void release(Channel channel) {
    try {
      channel.abort();
    } catch (IOException ignored) {
      // It is declared, and never thrown.
    }
  }

  static void hangUp(Connection connection) {
    // A broker that is short of memory stops reading, and the goodbye would wait for it.
    var unused =
        Waiting.succeeds(
            "rabbitmq-close", Duration.ofSeconds(2), () -> connection.abort(CLOSING_MILLIS));
  }

  @Override
  public void close() {
    connections.forEach(Server::hangUp);
  }
}
