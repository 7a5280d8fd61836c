package dev.lastcall.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskRowsTest {
  @Test
  void tasksTakeTheRowsInTurnAcrossWorkloadsAndThenBeginAgain(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("d.csv"), "n\na\nb\nc\n");
    Workload one =
        Loads.of(Submit.Http.to("/${data.n}").with(Submit.Http::data, file), new Phase.Burst(2));
    List<Workload> both = List.of(one, one.with(Workload::name, "other"));
    TaskIds ids = new TaskIds(new Arrivals(both), both);
    TaskRows rows = new TaskRows(both, ids);
    List<Integer> tasks = List.of(ids.trial(0, 0), 0, 1, 2, 3);

    tasks.forEach(rows::deal);

    assertThat(tasks)
        .map(task -> rows.valuesOf(task, "x").get("data.n"))
        .containsExactly("a", "b", "c", "a", "b");
    assertThat(rows.valuesOf(0, "x").get("port")).isNull();
  }
}
