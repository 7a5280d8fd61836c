package dev.lastcall.junit;

import dev.lastcall.kafka.KafkaSubmit;
import dev.lastcall.scenario.Submit;
import java.util.function.Function;

/** The Kafka record that is one task. */
public final class KafkaSpec extends TransportSpec<KafkaSpec> {
  private KafkaSpec(Function<Submit, Submit> edits) {
    super(KafkaSubmit.class, edits);
  }

  static KafkaSpec to(String broker, String topic) {
    return new KafkaSpec(it -> it)
        .with(KafkaSubmit::broker, broker)
        .with(KafkaSubmit::topic, topic);
  }

  /** The record's value, instead of {@code ${id}} alone. */
  public KafkaSpec value(String text) {
    return with(KafkaSubmit::value, text);
  }

  /** The record's key, which decides its partition. Without one, tasks are spread evenly. */
  public KafkaSpec key(String text) {
    return with(KafkaSubmit::key, text);
  }

  /** The target's consumer group, if several read the topic. */
  public KafkaSpec group(String name) {
    return with(KafkaSubmit::group, name);
  }

  /** The topic to which the target moves a record that it gives up. */
  public KafkaSpec deadLetter(String topic) {
    return with(KafkaSubmit::deadLetter, topic);
  }

  @Override
  KafkaSpec of(Function<Submit, Submit> all) {
    return new KafkaSpec(all);
  }
}
