package dev.lastcall.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Task;
import dev.lastcall.probe.log.IdShapes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TaskIdsTest {
  private static TaskIds ids(Submit.Ids form, Submit.AssignedId assigned) {
    List<Workload> workloads = List.of(Loads.of(Loads.submit(form, assigned), new Phase.Burst(20)));
    return new TaskIds(new Arrivals(workloads), workloads);
  }

  @ParameterizedTest
  @EnumSource(Submit.Ids.class)
  void everyIdIsKnownAgainAndNoOtherRunsIs(Submit.Ids form) {
    TaskIds ids = ids(form, null);
    for (int task = 0; task < ids.size(); task++) {
      assertThat(ids.find(ids.of(task), 0)).isEqualTo(task);
      assertThat(ids.find(ids.of(task).toUpperCase(Locale.ROOT), 0)).isEqualTo(task);
      assertThat(ids.within("/files/" + ids.of(task) + ".png?size=200")).containsExactly(task);
    }
    assertThat(ids.find(ids.of(11) + "0000", 0)).isEqualTo(Task.NONE);
    assertThat(ids.find("x" + ids.of(1), 0)).isEqualTo(Task.NONE);
    assertThat(ids.find("", 0)).isEqualTo(Task.NONE);
  }

  @ParameterizedTest
  @EnumSource(Submit.Ids.class)
  void theProbeFindsAWholeIdInAMessageAndNeverPartOfOne(Submit.Ids form) {
    String id = ids(form, null).of(11);
    assertThat(IdShapes.in(id)).containsExactly(id);
    assertThat(
            IdShapes.in(
                "-{\"at\":1798835579000,\"day\":\"2027-01-01\",\"id\":\"job-" + id + "\"}-"))
        .containsExactly(id);
    assertThat(IdShapes.in(" ".repeat(IdShapes.SEARCHED - id.length() + 1) + id)).isEmpty();
  }

  @Test
  void uuidsAndNumbersAreWhatTheySay() {
    assertThat(UUID.fromString(ids(Submit.Ids.UUID, null).of(7)).version()).isEqualTo(4);
    assertThat(Integer.parseInt(ids(Submit.Ids.NUMBER, null).of(7))).isPositive();
  }

  @Test
  void aServersIdBelongsToOneTask() {
    TaskIds ids = ids(Submit.Ids.TEXT, new Submit.AssignedId.Location());
    assertThat(ids.assign(3, "17")).isTrue();
    assertThat(ids.assign(4, "17")).isFalse();
    assertThat(ids.find("17", 0)).isEqualTo(3);
    assertThat(ids.assigned("17")).isTrue();
  }
}
