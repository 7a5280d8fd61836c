package dev.lastcall.engine.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The driver over a transport that is not HTTP. */
class DriverTest {
  private final List<Dispatch> open = new ArrayList<>();

  private final Transport holding =
      new Transport() {
        @Override
        public void send(Dispatch task) {
          task.writingBegins();
          open.add(task);
        }

        @Override
        public boolean keepsConnections() {
          return false;
        }

        @Override
        public Map<String, String> headers(TaskValues task) {
          return Map.of();
        }

        @Override
        public String explain(Task trial, String reply) {
          return reply;
        }

        @Override
        public void close() {}
      };

  private Driver drive(int count) throws InterruptedException {
    // A timeout that leaves no overtime, so that an open task is overdue at once.
    Submit overdue = Submit.Http.to("/jobs").with(Submit.Http::timeout, Driver.OVERTIME.negated());
    List<Workload> workloads = List.of(Loads.of(overdue, new Phase.Burst(count)));
    Arrivals arrivals = new Arrivals(workloads);
    var driver =
        new Driver(workloads, arrivals, new TaskIds(arrivals, workloads), List.of(holding));
    driver.drive(new Endpoint("unused", 0), RunClock.startingIn(Duration.ofSeconds(-2)));
    return driver;
  }

  @Test
  void sendsEachTaskOnceAndKeepsTheAnswerThatItsTransportNames() throws InterruptedException {
    Driver driver = drive(2);
    open.get(1).end(5, Answer.REJECTED, null, new Dispatch.Reply(8, Task.UNMEASURED, "", false));
    open.get(0).end(7, Answer.ACCEPTED, null, new Dispatch.Reply(0, 12, "", false));
    driver.awaitAnswers();
    assertThat(
            driver.tasks(9).stream()
                .map(t -> List.of(t.id(), t.answer(), t.status(), t.replySize())))
        .containsExactly(
            List.of(open.get(0).id(), Answer.ACCEPTED, 0, 12),
            List.of(open.get(1).id(), Answer.REJECTED, 8, Task.UNMEASURED));
  }

  @Test
  void aTaskThatNeverEndsIsAnErrorAndNotAHang() throws InterruptedException {
    assertThatThrownBy(drive(1)::awaitAnswers).hasMessageContaining("past its timeout");
  }

  @Test
  void aTaskBeyondTheMostThatMayBeOpenIsUnsent() throws InterruptedException {
    assertThat(drive(Driver.MOST_OPEN + 1).answers().count(Answer.UNSENT)).isOne();
    assertThat(open).hasSize(Driver.MOST_OPEN);
  }
}
