package dev.lastcall.engine.outcome;

import dev.lastcall.engine.dependency.StubCall;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Outcomes from the successful calls that a stubbed dependency received. */
final class CallsSource implements Source {
  private final Outcomes.Calls wanted;
  private final TaskIds ids;
  private final List<Outcomes.Row> rows = new ArrayList<>();
  private int unmatched;

  CallsSource(Outcomes.Calls wanted, TaskIds ids) {
    this.wanted = wanted;
    this.ids = ids;
  }

  void offer(StubCall call) {
    unmatched += call.matched() ? 0 : 1;
    String method = wanted.method();
    String prefix = wanted.pathPrefix();
    if (call.status() / 100 == 2
        && (method == null || method.equalsIgnoreCase(call.method()))
        && (prefix == null || call.url().startsWith(prefix))) {
      ids.candidates(call.url(), call.body()).forEach(id -> rows.add(new Outcomes.Row(id, null)));
    }
  }

  @Override
  public boolean cumulative() {
    return false;
  }

  @Override
  public boolean read(Reading reading, Consumer<Outcomes.Row> sink) {
    rows.forEach(sink);
    rows.clear();
    return true;
  }

  @Override
  public String advice() {
    return "outcomes.calls needs a call to "
        + wanted.dependency()
        + " that is answered 2xx and has the task's id in its URL or body."
        + (unmatched == 0 ? "" : " No stub matched " + Words.count(unmatched, "call") + ".");
  }
}
