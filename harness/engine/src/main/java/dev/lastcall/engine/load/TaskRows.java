package dev.lastcall.engine.load;

import static java.util.Objects.requireNonNull;

import dev.lastcall.files.data.TestData;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Workload;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Deals the rows of test data to tasks. Workloads that share a file share its rows. */
public final class TaskRows {
  private final List<Workload> workloads;
  private final TaskIds ids;
  private final Map<Integer, TestData> tables = new HashMap<>();
  private final Map<Path, Integer> dealt = new HashMap<>();
  private final AtomicIntegerArray turns;

  TaskRows(List<Workload> workloads, TaskIds ids) {
    this.workloads = workloads;
    this.ids = ids;
    for (int w = 0; w < workloads.size(); w++) {
      int workload = w;
      TestData.of(workloads.get(w)).ifPresent(table -> tables.put(workload, table));
    }
    turns = new AtomicIntegerArray(tables.isEmpty() ? 0 : ids.size());
  }

  /** Gives a task the next row. For one thread at a time. */
  void deal(int task) {
    TestData table = tables.get(ids.workload(task));
    if (table != null) {
      turns.set(task, dealt.merge(table.file(), 1, Integer::sum) - 1);
    }
  }

  TaskValues valuesOf(int task, String id) {
    return name -> {
      if (name.equals("id")) {
        return id;
      }
      String column = workloads.get(ids.workload(task)).submit().column(name);
      if (column == null) {
        return null;
      }
      TestData table = requireNonNull(tables.get(ids.workload(task)));
      return table.cell(table.rows().get(turns.get(task) % table.rows().size()), column);
    };
  }

  /**
   * Refuses test data with a row that cannot be written where the workload puts it.
   *
   * @param writer given stand-ins for the run's values, makes what writes one task
   */
  public static void requireEachFits(
      Workload workload, Function<UnaryOperator<String>, Consumer<TaskValues>> writer) {
    TestData data = TestData.of(workload).orElse(null);
    if (data == null) {
      return;
    }
    Consumer<TaskValues> write = writer.apply(name -> "1");
    for (TestData.Row row : data.rows()) {
      try {
        write.accept(
            name -> {
              String column = workload.submit().column(name);
              return column == null ? null : data.cell(row, column);
            });
      } catch (SetupException e) {
        throw data.problem(row, String.valueOf(e.getMessage()));
      }
    }
  }
}
