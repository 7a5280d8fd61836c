package dev.lastcall.engine.dependency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class DependenciesTest {
  private final CountDownLatch building = new CountDownLatch(1);

  /** Fails to give a server, and tells whether the target was being built by then. */
  private final Stage stage =
      (Stage)
          Proxy.newProxyInstance(
              Stage.class.getClassLoader(),
              new Class<?>[] {Stage.class},
              (self, asked, arguments) -> {
                throw new SetupException(
                    "no server, "
                        + (building.await(30, TimeUnit.SECONDS) ? "beside" : "before")
                        + " the build");
              });

  private void startBesideAFailingBuild(Map<String, Dependency> dependencies) {
    startBeside(
        dependencies,
        () -> {
          throw new SetupException("the build failed");
        });
  }

  private void startBeside(Map<String, Dependency> dependencies, Runnable build) {
    Scenario scenario =
        Records.blank(Scenario.class)
            .with(Scenario::dependencies, dependencies)
            .with(Scenario::target, DependencyBench.target(new Artifact.Image("none")));
    Dependencies.start(
        stage,
        scenario,
        System::getenv,
        Set.of(),
        all -> {
          building.countDown();
          build.run();
        });
  }

  @Test
  void theyStartBesideTheTargetsBuildAndTheirErrorComesFirst() {
    assertThatThrownBy(() -> startBesideAFailingBuild(Map.of("db", DependencyBench.POSTGRES)))
        .hasMessage("no server, beside the build");
  }

  @Test
  void theBuildsErrorIsNotLost() {
    assertThatThrownBy(() -> startBesideAFailingBuild(Map.of())).hasMessage("the build failed");
  }

  @Test
  void theirErrorEndsTheBuildAndDoesNotWaitForIt() {
    CompletableFuture<String> build = new CompletableFuture<>();
    Runnable endless =
        () -> {
          try {
            TimeUnit.SECONDS.sleep(30);
            build.complete("ran to its end");
          } catch (InterruptedException e) {
            build.complete("interrupted");
          }
        };

    assertThatThrownBy(() -> startBeside(Map.of("db", DependencyBench.POSTGRES), endless))
        .hasMessage("no server, beside the build");
    assertThat(build.join()).isEqualTo("interrupted");
  }
}
