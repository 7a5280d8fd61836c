package dev.lastcall.kafka;

import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.TaskRows;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.WarmUp;
import dev.lastcall.engine.load.WarmUpBatch;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Tasks as records on a topic. */
public final class KafkaTransportKind implements TransportKind {
  private static final String SCRATCH = "__lastcall-warm-up-";
  private static final int BATCH = 200;

  @Override
  public boolean carries(Submit submit) {
    return submit instanceof KafkaSubmit;
  }

  @Override
  public void require(Workload workload) {
    TaskRows.requireEachFits(
        workload,
        values -> {
          RecordTemplate template = RecordTemplate.of(workload, values);
          return cells -> template.fill("any", null, cells);
        });
  }

  @Override
  public Transport open(Workload workload, Wiring wiring) {
    var broker = wiring.dependency(((KafkaSubmit) workload.submit()).broker(), RunningKafka.class);
    try {
      warmUp(broker.cluster(), WarmUp.tasksFor(new Arrivals(List.of(workload))));
    } catch (KafkaException e) {
      throw broker.cluster().lost(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException("The run was interrupted.", e);
    }
    return broker.inbox(workload, wiring.values());
  }

  /** A producer needs a broker, and a new broker is as cold. So {@link #open} warms them both. */
  @Override
  public void warmUp(int tasks) {}

  private static void warmUp(Cluster cluster, int tasks) throws InterruptedException {
    String topic = SCRATCH + UUID.randomUUID();
    WarmUpBatch batch = WarmUpBatch.of(KafkaSubmit.to(cluster.name, topic), BATCH);
    cluster.createTopics(Map.of(topic, 1));
    // A record is refused until its partition has a leader, and nothing here would try again.
    cluster.ends(Set.of(new TopicPartition(topic, 0)));
    try (var publisher = new Publisher(cluster, batch.workload(), Wiring.NONE.values())) {
      publisher.connect(1);
      batch.send(publisher, new Endpoint("", 0), tasks);
    }
    cluster.deleteTopics(Set.of(topic));
  }
}
