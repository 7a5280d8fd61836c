package dev.lastcall.engine.dependency.wiremock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.history.Sighting;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CallCountsTest {
  private final List<Workload> workloads = List.of(Loads.of(new Phase.Burst(4)));
  private final TaskIds ids = new TaskIds(new Arrivals(workloads), workloads);
  private final RunClock clock = RunClock.startingIn(Duration.ZERO);
  private long now = System.nanoTime();
  private final CallCounts counts = new CallCounts("store", ids);

  private void calls(int task, String... steps) {
    calls(task, "PUT", "a part", steps);
  }

  private void calls(int task, String method, String body, String[] steps) {
    for (String step : steps) {
      String url = "/v1/" + ids.of(task) + "/" + step + "?try=" + task;
      var call =
          new StubCall(
              Instant.EPOCH, Duration.ZERO, method, url, Map.of(), body, 200, true, List.of());
      counts.offer(new StubObserver.Timed(call, List.of(task), now, now));
    }
  }

  @Test
  void comparesEachEndpointWithTheTrialTaskWhateverItsIdsAndNumbers() {
    calls(ids.trial(0, 0), "parts/1", "parts/2", "commit");
    calls(0, "parts/7", "parts/8", "commit", "audit");
    calls(1, "parts/1", "commit");
    calls(2, "parts/1", "parts/2", "parts/3");
    BitSet finished = new BitSet();
    finished.set(0, 3);

    assertThat(counts.sightings(finished, clock, 0))
        .filteredOn(seen -> seen.kind() != Sighting.Kind.CALL)
        .map(seen -> seen.task() + " " + seen.kind() + " " + seen.text())
        .containsExactlyInAnyOrder(
            "1 NO_CALL PUT /v1/*/parts/* on store",
            "2 MORE_CALLS PUT /v1/*/parts/* on store",
            "2 NO_CALL PUT /v1/*/commit on store");
  }

  @Test
  void anEmptyUploadIsNoneAndADeletedOneIsGone() {
    calls(ids.trial(0, 0), "file");
    calls(0, "PUT", "", new String[] {"file"});
    calls(1, "file");
    calls(1, "DELETE", "", new String[] {"file"});
    calls(2, "file");
    calls(2, "DELETE", "", new String[] {"lock"});
    BitSet finished = new BitSet();
    finished.set(0, 3);

    assertThat(counts.sightings(finished, clock, 0))
        .filteredOn(seen -> seen.kind() != Sighting.Kind.CALL)
        .map(seen -> seen.task() + " " + seen.kind())
        .containsExactlyInAnyOrder("0 NO_CALL", "1 GONE");

    now -= Duration.ofMinutes(1).toNanos();
    calls(ids.trial(0, 0), "DELETE", "", new String[] {"file"});
    assertThat(counts.sightings(finished, clock, 0))
        .noneMatch(seen -> seen.kind() == Sighting.Kind.GONE);
  }
}
