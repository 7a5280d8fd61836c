package dev.lastcall.engine.load;

import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Small workloads for the tests of this package. */
public final class Loads {
  private Loads() {}

  public static Submit submit(Submit.Ids ids, Submit.AssignedId assigned) {
    return Submit.Http.to("/jobs")
        .with(Submit.Http::body, "{\"id\": \"${id}\"}")
        .with(Submit.Http::ids, ids)
        .with(Submit.Http::assignedId, assigned)
        .with(Submit.Http::timeout, Duration.ofSeconds(20));
  }

  public static Workload of(Submit submit, Phase... load) {
    return Records.blank(Workload.class)
        .with(Workload::name, "w")
        .with(Workload::submit, submit)
        .with(Workload::outcomes, new Outcomes(new Outcomes.File("f"), Map.of()))
        .with(Workload::load, List.of(load));
  }

  public static Workload of(Phase... load) {
    return of(submit(Submit.Ids.TEXT, null), load);
  }

  public static Phase rate(double from, double to, int seconds) {
    return new Phase.Rate(from, to, Duration.ofSeconds(seconds));
  }

  /** The ids of a workload whose server has given these to its trial tasks. */
  public static TaskIds assignedToTrials(String... given) {
    List<Workload> workloads =
        List.of(of(submit(Submit.Ids.TEXT, new Submit.AssignedId.Location()), new Phase.Burst(1)));
    TaskIds ids = new TaskIds(new Arrivals(workloads), workloads);
    for (int number = 0; number < given.length; number++) {
      ids.assign(ids.trial(0, number), given[number]);
    }
    return ids;
  }
}
