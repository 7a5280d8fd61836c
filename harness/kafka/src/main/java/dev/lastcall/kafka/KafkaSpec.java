package dev.lastcall.kafka;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * One node with two listeners. Lastcall's is published, and takes a password. The target's is not.
 *
 * @param entrance the proxy that the target's listener advertises, if there is one
 */
public record KafkaSpec(@Nullable String image, @Nullable Endpoint entrance) implements ServerSpec {
  static final int HARNESS_PORT = 9092;
  static final int TARGET_PORT = 9095;
  private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule";
  static final String USER = "lastcall";

  public KafkaSpec() {
    this(null, null);
  }

  /** The settings with which a client reaches Lastcall's listener. */
  public static Map<String, Object> login(Lease server) {
    return Map.of(
        "bootstrap.servers",
        server.address().outside().authority(),
        "security.protocol",
        "SASL_PLAINTEXT",
        "sasl.mechanism",
        "PLAIN",
        "sasl.jaas.config",
        "%s required username=\"%s\" password=\"%s\";".formatted(LOGIN, USER, server.password()));
  }

  @Override
  public String name() {
    return "kafka";
  }

  @Override
  public int port() {
    return HARNESS_PORT;
  }

  @Override
  public String defaultImage() {
    return "apache/kafka:4.1.2";
  }

  @Override
  public GenericContainer<?> container(DockerImageName image, String password) {
    var kafka = new KafkaContainer(image.asCompatibleSubstituteFor("apache/kafka"));
    return kafka
        .withListener(":" + TARGET_PORT, () -> advertised(kafka).authority())
        .withEnv(
            "KAFKA_LISTENER_SECURITY_PROTOCOL_MAP",
            "PLAINTEXT:SASL_PLAINTEXT,BROKER:PLAINTEXT,CONTROLLER:PLAINTEXT")
        .withEnv("KAFKA_SASL_ENABLED_MECHANISMS", "PLAIN")
        .withEnv(
            "KAFKA_LISTENER_NAME_PLAINTEXT_PLAIN_SASL_JAAS_CONFIG",
            "%s required user_%s=\"%s\";".formatted(LOGIN, USER, password))
        .withEnv("KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS", "1")
        // Or a warm broker's disk would hold the last minute's runs.
        .withEnv("KAFKA_LOG_SEGMENT_DELETE_DELAY_MS", "1000")
        // The module's wait would not notice a broker that has exited.
        .waitingFor(new WaitAllStrategy());
  }

  private Endpoint advertised(KafkaContainer kafka) {
    return entrance != null
        ? entrance
        : new Endpoint(kafka.getContainerInfo().getConfig().getHostName(), TARGET_PORT);
  }

  @Override
  public boolean answers(Lease server) {
    return server.listens() && succeeds(server, Cluster::topics);
  }

  @Override
  public boolean reclaim(Lease server) {
    return succeeds(server, KafkaSpec::reset);
  }

  private static void reset(Cluster cluster) {
    new Transactions(cluster).abortAll();
    new Groups(cluster).deleteAll();
    cluster.deleteTopics(cluster.topics());
  }

  private boolean succeeds(Lease server, Consumer<Cluster> work) {
    try (var cluster = new Cluster(name(), server)) {
      work.accept(cluster);
      return true;
    } catch (KafkaException e) {
      return false;
    }
  }
}
