package dev.lastcall.engine.dependency.wiremock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.load.TaskIds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ids that the server gives are found by their place in a call, and never by a field's name. */
class CallIdsTest {
  private static StubCall call(String url, String body) {
    return new StubCall(
        Instant.EPOCH, Duration.ZERO, "POST", url, Map.of(), body, 200, true, List.of());
  }

  /** Reads ids after two trial tasks, 1 and 2, made these calls. */
  private static CallIds learned(Function<String, StubCall> callOf) {
    TaskIds ids = Loads.assignedToTrials("1", "2");
    CallIds reader = new CallIds(ids, 0, null);
    assertThat(reader.learn(() -> List.of(callOf.apply("1")))).isFalse();
    assertThat(reader.learn(() -> List.of(callOf.apply("1"), callOf.apply("2")))).isTrue();
    return reader;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/v1/ship | {\"ref\": ID, \"product_id\": 7, \"count\": 1}",
        "/shops/1/orders/ID/ship?copies=2 | {\"id\": 7}",
        "/ship/ID | {\"order\": \"ID\"}",
        "/ship | {\"files\": [{\"name\": \"order-ID.pdf\"}]}",
        "/ship | product=7&order=ID&count=1"
      })
  void thePlaceOfAnIdInACallIsLearnedFromTwoTrialTasks(String url, String body) {
    Function<String, StubCall> callOf = id -> call(url.replace("ID", id), body.replace("ID", id));
    assertThat(learned(callOf).in(callOf.apply("42")).map(readings -> readings.get(0)))
        .containsExactly("42");
  }

  @Test
  void oneTrialTaskIsNotEnoughToLearnFrom() {
    CallIds reader = new CallIds(Loads.assignedToTrials("1"), 0, null);
    reader.learn(List::of);
    assertThat(reader.needsAnotherTrial()).isFalse();
    reader.learn(() -> List.of(call("/ship/1", "")));
    assertThat(reader.needsAnotherTrial()).isTrue();
  }

  @Test
  void aPointerNamesTheIdOrAListOfThem() {
    CallIds reader = new CallIds(Loads.assignedToTrials(), 0, "/orders");
    assertThat(reader.in(call("/9", "{\"orders\": [3, \"4\"], \"id\": 5}")))
        .containsExactly(List.of("3"), List.of("4"));
  }
}
