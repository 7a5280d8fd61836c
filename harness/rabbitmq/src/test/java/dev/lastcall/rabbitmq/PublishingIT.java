package dev.lastcall.rabbitmq;

import static dev.lastcall.rabbitmq.BrokerBench.JOBS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is published, and how each answer is named. */
@NeedsContainers
class PublishingIT extends OnBroker {
  private static final RabbitmqSubmit ROUTED = JOBS.with(RabbitmqSubmit::queue, null);

  @Test
  void aConfirmedMessageIsAcceptedAndCarriesItsTask() throws Exception {
    Channel target = withJobs(Map.of());
    mq.open(
        JOBS.with(RabbitmqSubmit::body, "{\"id\": \"${id}\", \"to\": \"Zoë\"}")
            .with(RabbitmqSubmit::headers, Map.of("Order", "o-${id}")));

    Task task = mq.send(1).get(0);

    assertThat(task.answer()).isEqualTo(Answer.ACCEPTED);
    GetResponse got = target.basicGet("jobs", true);
    assertThat(new String(got.getBody(), UTF_8))
        .isEqualTo("{\"id\": \"" + task.id() + "\", \"to\": \"Zoë\"}");
    assertThat(got.getProps().getContentType()).isEqualTo("application/json");
    assertThat(got.getProps().getMessageId()).isEqualTo(task.id());
    assertThat(got.getProps().getHeaders().get("Order")).hasToString("o-" + task.id());
    assertThat(got.getProps().getHeaders().get(ProbeAgent.HEADER)).hasToString("0");
  }

  @Test
  void aNackIsARejection() throws Exception {
    withJobs(Map.of("x-max-length", 2, "x-overflow", "reject-publish"));

    assertThat(mq.send(4))
        .extracting(Task::answer)
        .containsExactly(Answer.ACCEPTED, Answer.ACCEPTED, Answer.REJECTED, Answer.REJECTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"amq.direct", "gone"})
  void aMessageThatNoQueueTookIsNotAccepted(String exchange) throws Exception {
    mq.start(List.of());
    mq.open(ROUTED.with(RabbitmqSubmit::exchange, exchange));

    for (int attempt = 0; attempt < 2; attempt++) {
      Task task = mq.send(1).get(0);
      assertThat(task.answer()).isEqualTo(Answer.ERRORED);
      assertThat(task.trouble()).isEqualTo(Task.Trouble.UNROUTED);
      assertThat(mq.inbox.explain(task, "")).contains("no queue took");
    }
  }

  @Test
  void aMessageThatCannotBeWrittenIsUnsent() throws Exception {
    withJobs(Map.of());
    mq.open(JOBS.with(RabbitmqSubmit::headers, Map.of("large", "x".repeat(200_000))));

    assertThat(mq.send(2)).extracting(Task::answer).containsOnly(Answer.UNSENT);
  }
}
