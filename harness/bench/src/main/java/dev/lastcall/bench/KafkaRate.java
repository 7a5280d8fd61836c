package dev.lastcall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.kafka.KafkaSpec;
import dev.lastcall.scenario.Scenario;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * The highest open-loop rate that Lastcall holds into Kafka while it follows each record and the
 * commits, beside KafkaProducer in a bare loop. Both send the same record, have it confirmed, and
 * have a consumer that drops each record.
 */
@SuppressWarnings("try") // A consumer only has to be there.
final class KafkaRate {
  private static final String TOPIC = "jobs";
  private static final int PARTITIONS = 4;
  private static final String KEYS =
      """
      dependencies: {bus: {kafka: {topics: {jobs: 4}}}}
      submit: {kafka: {to: bus, topic: jobs, value: '{"id": "${id}"}'}}
      outcomes: {log: 'done ${id}'}
      """;

  private KafkaRate() {}

  static void run(Workshop workshop) throws Exception {
    try (ServiceRuntime runtime = Runtimes.open("container")) {
      double bare;
      Map<String, Object> login;
      try (Stage stage = runtime.stage()) {
        login = KafkaSpec.login(stage.lease(new KafkaSpec(), Reach.DIRECT));
        try (Admin admin = Admin.create(login)) {
          admin.createTopics(List.of(new NewTopic(TOPIC, PARTITIONS, (short) 1))).all().get();
        }
        bare = bareLoop(login);
      }
      TransportRate.climb(
          "KafkaProducer",
          bare,
          rate -> holds(runtime, TransportRate.scenario(workshop, KEYS, rate), login));
    }
  }

  private static double bareLoop(Map<String, Object> login) throws Exception {
    try (AutoCloseable consumer = consume(login);
        var producer = new KafkaProducer<>(login, new StringSerializer(), new StringSerializer())) {
      return TransportRate.closedLoop(
          Driver.MOST_OPEN,
          done -> {
            var record = new ProducerRecord<String, String>(TOPIC, "{\"id\": \"k3f9-1234\"}");
            record.headers().add("X-Lastcall-Task", "1234".getBytes(UTF_8));
            var unused = producer.send(record, (stored, failure) -> done.accept(failure == null));
          });
    }
  }

  private static boolean holds(ServiceRuntime runtime, Scenario scenario, Map<String, Object> login)
      throws Exception {
    try (Stage stage = runtime.stage();
        Dependencies run = Dependencies.start(stage, scenario, System::getenv);
        AutoCloseable consumer = consume(login)) {
      var wiring = new Wiring(run::value, () -> "", run::get);
      return TransportRate.holds(scenario, wiring, new Endpoint("", 0));
    }
  }

  private static AutoCloseable consume(Map<String, Object> login) {
    Map<String, Object> settings = new HashMap<>(login);
    settings.put("group.id", "workers");
    var assigned = new AtomicBoolean();
    var open = new AtomicBoolean(true);
    CompletableFuture<Boolean> polling =
        Waiting.inBackground(
            "consumer",
            () -> {
              var bytes = new ByteArrayDeserializer();
              try (var consumer = new KafkaConsumer<>(settings, bytes, bytes)) {
                consumer.subscribe(List.of(TOPIC));
                while (open.get()) {
                  consumer.poll(Duration.ofMillis(100));
                  assigned.set(!consumer.assignment().isEmpty());
                }
              }
              return true;
            });
    if (!Waiting.until(Duration.ofMinutes(1), assigned::get)) {
      throw new IllegalStateException("The consumer was given no partition");
    }
    return () -> {
      open.set(false);
      polling.join();
    };
  }
}
