package dev.lastcall.engine.dependency.wiremock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CallsSourceTest {
  private final List<Workload> workloads = List.of(Loads.of(new Phase.Burst(2)));
  private final TaskIds ids = new TaskIds(new Arrivals(workloads), workloads);
  private final CallsSource source =
      new CallsSource(new Outcomes.Calls("mail", null, null, null), name -> name, ids, 0);

  /** How many completions a call with this body shows, where ID is a task's id. */
  private int completions(int task, String body) {
    String json = body.replace('\'', '"').replace("ID", ids.of(task));
    var call =
        new StubCall(
            Instant.EPOCH, Duration.ZERO, "POST", "/bulk", Map.of(), json, 200, true, List.of());
    source.offer(new StubObserver.Timed(call, List.of(task), 0, 0));
    List<Object> seen = new ArrayList<>();
    source.read(Reading.EXITED, seen::add);
    return seen.size();
  }

  @Test
  void onlyAnItemThatABulkCallHoldsAgainIsARepeat() {
    assertThat(completions(0, "{'mails': [{'id': 'ID'}, {'id': 'ID'}]}")).isEqualTo(2);
    assertThat(completions(0, "['ID', 'ID']")).isEqualTo(2);
    assertThat(completions(0, "[{'id': 'ID', 'line': 1}, {'id': 'ID', 'line': 2}]")).isOne();
    assertThat(completions(0, "{'id': 'ID', 'key': 'ID', 'sizes': [1, 1]}")).isOne();
  }

  @Test
  void itemsThatTheTrialTaskRepeatedTooAreItsUsualForm() {
    assertThat(completions(ids.trial(0, 0), "['ID', 'ID']")).isOne();
    assertThat(completions(1, "['ID', 'ID']")).isOne();
  }
}
