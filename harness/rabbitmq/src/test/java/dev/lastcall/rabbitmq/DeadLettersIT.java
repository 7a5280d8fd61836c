package dev.lastcall.rabbitmq;

import static dev.lastcall.rabbitmq.BrokerBench.consume;
import static dev.lastcall.rabbitmq.BrokerBench.until;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import dev.lastcall.engine.runtime.NeedsContainers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which messages have been given up, and which only wait. */
@NeedsContainers
@Tag("examples")
class DeadLettersIT extends OnBroker {
  private static Map<String, Object> deadLettersTo(String queue) {
    return Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", queue);
  }

  private List<Delivery> deliver(Channel target, int count) throws Exception {
    List<Delivery> got = consume(target, "jobs");
    mq.send(count);
    until(() -> got.size() == count);
    return got;
  }

  private static long tag(Delivery message) {
    return message.getEnvelope().getDeliveryTag();
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void seesADeadLetterAtOnceAndLeavesItForTheNextLife(String type) throws Exception {
    Channel target = withJobs(deadLettersTo("rest"));
    target.queueDeclare("rest", true, false, false, Map.of("x-queue-type", type));
    target.basicReject(tag(deliver(target, 2).get(1)), false);

    mq.watchUntil(() -> !mq.log.dead.isEmpty());
    target.getConnection().close();
    mq.inbox.lifeEnded(mq.log);

    Channel next = mq.target();
    until(() -> next.messageCount("rest") == 1);
    assertThat(mq.left()).containsExactly(0);
    assertThat(mq.log.dead).isEqualTo(Map.of(1, "queue \"rest\""));
  }

  @Test
  void aMessageInARetryQueueIsStillToCome() throws Exception {
    Channel target = withJobs(deadLettersTo("wait"));
    Map<String, Object> waits = new HashMap<>(deadLettersTo("jobs"));
    waits.put("x-message-ttl", 600_000);
    target.queueDeclare("wait", true, false, false, waits);
    target.basicReject(tag(deliver(target, 1).get(0)), false);
    mq.watchUntil(() -> target.messageCount("wait") == 1);

    assertThat(mq.inbox.holdsAny()).isTrue();
    assertThat(mq.left()).containsExactly(0);
    assertThat(mq.log.dead).isEmpty();
  }

  @Test
  void aRepublishedFailureIsGivenUpAndAResultIsNot() throws Exception {
    Channel target = withJobs(Map.of());
    List<String> queues = List.of("results", "recovered", "jobs.errors");
    List<Delivery> got = deliver(target, 3);
    for (int task = 0; task < 3; task++) {
      target.queueDeclare(queues.get(task), true, false, false, null);
      Map<String, Object> headers = new HashMap<>(got.get(task).getProperties().getHeaders());
      if (task == 1) {
        headers.put("x-exception-message", "no stock");
      }
      var properties = new AMQP.BasicProperties.Builder().headers(headers).build();
      target.basicPublish("", queues.get(task), properties, new byte[0]);
      target.basicAck(tag(got.get(task)), false);
    }

    mq.watchUntil(() -> mq.log.dead.size() == 2 && !mq.inbox.holdsAny());
    assertThat(mq.left()).isEmpty();
    assertThat(mq.log.dead).isEqualTo(Map.of(1, "queue \"recovered\"", 2, "queue \"jobs.errors\""));
  }

  @Test
  void aDeadLetterThatTheTargetSendsBackIsNotGivenUp() throws Exception {
    Channel target = withJobs(deadLettersTo("rest"));
    target.queueDeclare("rest", true, false, false, null);
    List<Delivery> letters = consume(target, "rest");
    List<Delivery> got = deliver(target, 2);
    target.basicNack(tag(got.get(1)), true, false);
    mq.watchUntil(() -> letters.size() == 2);

    target.basicPublish("", "jobs", letters.get(0).getProperties(), new byte[0]);
    until(() -> got.size() == 3);
    target.basicAck(tag(got.get(2)), true);
    until(() -> !mq.inbox.holdsAny());

    assertThat(mq.left()).isEmpty();
    assertThat(mq.log.dead).containsOnlyKeys(1);
  }
}
