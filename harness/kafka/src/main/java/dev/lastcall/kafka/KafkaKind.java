package dev.lastcall.kafka;

import dev.lastcall.engine.dependency.DependencyKind;
import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.SetupException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * The kind {@code kafka}. A broker tells its clients where to connect, so it must name the proxy.
 */
public final class KafkaKind implements DependencyKind<KafkaDependency> {
  @Override
  public Class<KafkaDependency> type() {
    return KafkaDependency.class;
  }

  @Override
  public List<Class<? extends Record>> kinds() {
    return List.of(KafkaDependency.class, KafkaSubmit.class);
  }

  @Override
  public Function<DependencyStart, RunningDependency> prepare(KafkaDependency dependency) {
    return start -> {
      LongSupplier meter = start.meter();
      String image = dependency.image() == null ? null : start.fill(dependency.image());
      Lease server = start.serviceNames().isEmpty() ? warm(start, image) : asService(start, image);
      var broker = new RunningKafka(new Cluster(start.name(), server), meter);
      try {
        broker.cluster().createTopics(dependency.topics());
        return broker;
      } catch (KafkaException e) {
        broker.close();
        throw new SetupException(
            "%s could not create its topics: %s"
                .formatted(RunningDependency.title(start.name()), e.getMessage()),
            e);
      }
    };
  }

  private static Lease warm(DependencyStart start, @Nullable String image) {
    Lease server = start.stage().lease(new KafkaSpec(image, start.fixEntrance()), start.reach());
    announce(start, server.address().inside());
    return server;
  }

  private static Lease asService(DependencyStart start, @Nullable String image) {
    Stage.Reservation place = start.stage().reserve(KafkaSpec.HARNESS_PORT, start.reach());
    return start.stage().lease(new KafkaSpec(image, announce(start, place.inside())), place);
  }

  private static Endpoint announce(DependencyStart start, Endpoint server) {
    return start.announce(
        new Endpoint(server.host(), KafkaSpec.TARGET_PORT),
        at -> Map.of("bootstrap", at.authority()));
  }
}
