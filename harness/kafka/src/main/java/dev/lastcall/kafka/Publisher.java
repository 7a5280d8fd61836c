package dev.lastcall.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Publishes each task once, and never waits. A record that the broker confirms is accepted. */
final class Publisher implements Transport {
  private static final Dispatch.Reply CONFIRMED = new Dispatch.Reply(0, Task.UNMEASURED, "", true);

  private static final int LINGER_MILLIS = 5;

  private final String topic;
  private final RecordTemplate template;
  private final KafkaProducer<String, String> producer;
  private volatile int partitions = 1;
  private int turn;

  Publisher(Cluster cluster, Workload workload, UnaryOperator<String> values) {
    var submit = (KafkaSubmit) workload.submit();
    topic = submit.topic();
    template = RecordTemplate.of(workload, values);
    int timeout = (int) submit.timeout().toMillis();
    Map<String, Object> settings =
        Map.of(
            "retries",
            0,
            "enable.idempotence",
            false,
            "linger.ms",
            isDense(workload) ? LINGER_MILLIS : 0,
            "max.block.ms",
            0,
            "batch.size",
            64 << 10,
            "buffer.memory",
            128L << 20,
            // The target may add partitions as it starts.
            "metadata.max.age.ms",
            1000,
            "metadata.max.idle.ms",
            Duration.ofDays(1).toMillis(),
            "request.timeout.ms",
            timeout,
            "delivery.timeout.ms",
            timeout + LINGER_MILLIS);
    producer =
        new KafkaProducer<>(
            cluster.settings(settings), new StringSerializer(), new StringSerializer());
  }

  /** A request for each record of such a load would take the processor from the schedule. */
  private static boolean isDense(Workload workload) {
    Arrivals arrivals = new Arrivals(List.of(workload));
    int tasks = arrivals.size();
    return tasks > Driver.MOST_OPEN && arrivals.due(tasks - 1) / tasks < 1000;
  }

  /** Learns the way to the topic, which must exist, since asking for it would create it. */
  void connect(int partitions) {
    this.partitions = partitions;
    Cluster.waitFor("the way to topic " + Spelling.quote(topic), this::knowsTopic);
  }

  private boolean knowsTopic() {
    try {
      return producer.partitionsFor(topic).size() >= partitions;
    } catch (TimeoutException notYet) {
      return false;
    }
  }

  int partitions() {
    return partitions;
  }

  @Override
  public void send(Dispatch task) {
    var record = template.fill(topic, partitionOf(task), task.values());
    record.headers().add(ProbeAgent.HEADER, Integer.toString(task.number()).getBytes(UTF_8));
    task.writingBegins();
    try {
      var unused = producer.send(record, (stored, failure) -> end(task, failure));
    } catch (KafkaException | IllegalStateException closed) {
      end(task, closed);
    }
  }

  private @Nullable Integer partitionOf(Dispatch task) {
    if (task.trial()) {
      return task.trialsBefore() % partitions;
    }
    return template.key() == null ? Integer.valueOf(turn++ % partitions) : null;
  }

  /** Whatever goes wrong between Lastcall and the broker is no fault of the target's. */
  private static void end(Dispatch task, @Nullable Exception failure) {
    if (failure == null) {
      task.writingEnds();
      task.end(task.now(), Answer.ACCEPTED, null, CONFIRMED);
    } else {
      String why = task.trial() ? String.valueOf(failure.getMessage()) : "";
      var reply = new Dispatch.Reply(0, Task.UNMEASURED, why, true);
      task.end(task.now(), Answer.UNKNOWN, Task.Trouble.DRIVER, reply);
    }
  }

  @Override
  public boolean keepsConnections() {
    return true;
  }

  @Override
  public Map<String, String> headers(TaskValues task) {
    return template.headers(task);
  }

  @Override
  public String explain(Task trial, String reply) {
    return "Kafka did not confirm its record on topic " + Spelling.quote(topic) + ". " + reply;
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
