package dev.lastcall.engine.outcome;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.load.Loads;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SourcesTest {
  private static final TargetProcess TARGET =
      (TargetProcess)
          Proxy.newProxyInstance(
              SourcesTest.class.getClassLoader(),
              new Class<?>[] {TargetProcess.class},
              (target, asked, arguments) ->
                  new TargetProcess.Site("", 0, 0, "", "", Map.of(), "TERM", Duration.ZERO, false));

  @ParameterizedTest
  @MethodSource("dev.lastcall.engine.dependency.EveryCase#sources")
  void opensEverySourceThatNoDependencyHolds(Outcomes.Source source) {
    var run =
        new Sources(
            Records.blank(Scenario.class),
            TARGET,
            null,
            null,
            null,
            Loads.assignedToTrials(),
            name -> "",
            lines -> {},
            null);
    var book = new OutcomeBook(run.ids(), 1);

    Throwable failure =
        catchThrowable(() -> run.open(source, Map.of(), Set.of(0), List.of(), book).close());

    if (source instanceof Outcomes.Response
        || source instanceof Outcomes.Messages
        || Stream.of(DependencyBench.POSTGRES, DependencyBench.HTTP)
            .anyMatch(kind -> kind.holds(source.getClass()))) {
      assertThat(failure).hasMessageStartingWith("No dependency holds");
    } else {
      assertThat(failure).isNull();
    }
  }
}
