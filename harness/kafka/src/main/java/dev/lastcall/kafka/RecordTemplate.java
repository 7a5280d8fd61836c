package dev.lastcall.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.http.MessageText;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.scenario.Workload;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** The texts of a workload's records, ready for a task's values. */
record RecordTemplate(
    MessageText value, @Nullable MessageText key, Map<String, MessageText> headers) {

  static RecordTemplate of(Workload workload, UnaryOperator<String> values) {
    var submit = (KafkaSubmit) workload.submit();
    return new RecordTemplate(
        MessageText.body(submit.value(), submit, values),
        submit.key() == null ? null : MessageText.plain(submit.key(), submit, values),
        MessageText.headers(workload, values));
  }

  /** With no partition, the key picks one. */
  ProducerRecord<String, String> fill(String topic, @Nullable Integer partition, TaskValues task) {
    var record =
        new ProducerRecord<>(
            topic, partition, key == null ? null : key.fill(task), value.fill(task));
    headers.forEach((name, text) -> record.headers().add(name, text.fill(task).getBytes(UTF_8)));
    return record;
  }

  Map<String, String> headers(TaskValues task) {
    Map<String, String> filled = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach((name, text) -> filled.put(name, text.fill(task)));
    return filled;
  }
}
