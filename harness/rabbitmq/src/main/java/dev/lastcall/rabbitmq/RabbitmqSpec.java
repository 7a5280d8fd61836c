package dev.lastcall.rabbitmq;

import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.rabbitmq.RabbitMQContainer;
import org.testcontainers.utility.DockerImageName;

/** A RabbitMQ server, with the plugins through which the harness watches it. */
public record RabbitmqSpec(@Nullable String image) implements ServerSpec {
  /** The user whose password is the lease's. */
  public static final String ADMIN = Server.HARNESS;

  static final int MANAGEMENT = 15672;
  static final int METRICS = 15692;

  /** How often a quorum queue publishes its counts. */
  static final Duration QUORUM_TICK = Duration.ofMillis(100);

  /** Adds to the image's own plugins, without the second Erlang VM of rabbitmq-plugins. */
  private static final String START =
      """
      own=$(tr -d '][. \\n' </etc/rabbitmq/enabled_plugins)
      export RABBITMQ_ENABLED_PLUGINS_FILE=/tmp/enabled_plugins
      echo "[rabbitmq_management,rabbitmq_prometheus,rabbitmq_event_exchange${own:+,$own}]." \\
        >$RABBITMQ_ENABLED_PLUGINS_FILE
      exec docker-entrypoint.sh rabbitmq-server
      """;

  public RabbitmqSpec() {
    this(null);
  }

  @Override
  public String name() {
    return "rabbitmq";
  }

  @Override
  public int port() {
    return 5672;
  }

  @Override
  public String defaultImage() {
    return "rabbitmq:4.2-management";
  }

  @Override
  public GenericContainer<?> container(DockerImageName image, String password) {
    var container = new RabbitMQContainer(image.asCompatibleSubstituteFor(name()));
    container.setExposedPorts(List.of(port(), MANAGEMENT, METRICS));
    return container
        .withAdminUser(ADMIN)
        .withAdminPassword(password)
        // Erlang's busy wait would take processor time from the target.
        .withEnv(
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS",
            "+sbwt none +sbwtdcpu none +sbwtdio none -rabbit quorum_tick_interval "
                + QUORUM_TICK.toMillis())
        .withCopyToContainer(
            Transferable.of("event_exchange.vhost = " + Server.EVENTS + "\n"),
            "/etc/rabbitmq/conf.d/90-lastcall.conf")
        .withCommand("sh", "-c", START)
        // The runtime waits until it answers, and notices at once if it exits.
        .waitingFor(new WaitAllStrategy());
  }

  @Override
  public boolean answers(Lease server) {
    return server.listens() && new Management(name(), server).answers();
  }
}
