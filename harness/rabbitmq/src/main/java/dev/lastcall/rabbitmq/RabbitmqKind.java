package dev.lastcall.rabbitmq;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.Key;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The kind {@code rabbitmq}. */
public final class RabbitmqKind implements DependencyKind<RabbitmqKind.Rabbitmq> {
  /** A broker with an empty default virtual host, but for these queues. */
  @FileKey("An empty RabbitMQ broker.")
  public record Rabbitmq(
      @FileKey(value = "Durable queues, for a target that declares none.", or = "")
          List<String> queues,
      @FileKey("Replaces the default image.") @Nullable String image)
      implements Dependency, Editable<Rabbitmq> {
    public Rabbitmq {
      queues = List.copyOf(queues);
    }

    @Override
    public Carrier carrier() {
      return Carrier.RABBITMQ;
    }

    @Override
    public List<String> placeholders() {
      return List.of("url", "host", "port", "user", "password");
    }

    @Override
    public void require(Key key) {
      for (int i = 0; i < queues.size(); i++) {
        Key item = key.then("queues").item(i);
        Names.require(item, queues.get(i));
        item.require(!queues.get(i).startsWith("amq."), "RabbitMQ keeps \"amq.\" for itself.");
      }
    }
  }

  @Override
  public Class<Rabbitmq> type() {
    return Rabbitmq.class;
  }

  @Override
  public List<Class<? extends Record>> kinds() {
    return List.of(Rabbitmq.class, RabbitmqSubmit.class);
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(Rabbitmq dependency) {
    return start -> {
      Lease lease = start.lease(RabbitmqSpec::new, dependency.image());
      String password = lease.password();
      start.announce(
          lease.address().inside(),
          at ->
              Map.of(
                  "url",
                  "amqp://%s:%s@%s".formatted(Server.TARGET, password, at.authority()),
                  "user",
                  Server.TARGET,
                  "password",
                  password));
      return RunningBroker.start(new Server(start.name(), lease), dependency.queues());
    };
  }
}
