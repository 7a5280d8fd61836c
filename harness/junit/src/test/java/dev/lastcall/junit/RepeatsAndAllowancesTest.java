package dev.lastcall.junit;

import static dev.lastcall.junit.Scenarios.at;
import static dev.lastcall.junit.Scenarios.burst;
import static dev.lastcall.junit.Scenarios.calls;
import static dev.lastcall.junit.Scenarios.file;
import static dev.lastcall.junit.Scenarios.http;
import static dev.lastcall.junit.Scenarios.image;
import static dev.lastcall.junit.Scenarios.jsonLog;
import static dev.lastcall.junit.Scenarios.post;
import static dev.lastcall.junit.Scenarios.promises;
import static dev.lastcall.junit.Scenarios.response;
import static dev.lastcall.junit.Scenarios.scenario;
import static dev.lastcall.junit.Scenarios.workload;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepeatsAndAllowancesTest {
  private static final ScenarioSpec BASE =
      scenario("s").target(image("app")).dependency("web", http()).submit(post("/${id}"));

  @Test
  void javaAndAFileSayTheSame(@TempDir Path folder) throws IOException {
    Scenario java =
        BASE.target(
                image("app")
                    .entrypoint("run")
                    .ready("/up")
                    .readyHeader("A", "b")
                    .readyOverHttps()
                    .readyWithRedirects())
            .outcomes(
                jsonLog("/job")
                    .where("/msg", "done")
                    .state("/status")
                    .once(calls("web").id("/order"))
                    .ignoreWords("late"))
            .workload(workload("a").load(burst(1)))
            .workload(workload("b").outcomes(response()).load(burst(1)))
            .workload(workload("c").outcomes(response().once(file("sent"))).load(burst(1)))
            .expect(promises().errors(0.02, 502, 400).failed(0.05).resets(0))
            .stop(at(ofSeconds(1)))
            .linger(ofSeconds(35))
            .get();
    String yaml =
        """
        target: {image: app, entrypoint: run, ready: {path: /up, headers: {A: b}, https: true, redirects: true}}
        dependencies: {web: http}
        submit: {path: '/${id}'}
        outcomes: {log: {id: /job, where: {/msg: done}, state: /status}, once: {calls: {to: web, id: /order}}, ignore-words: [late]}
        workloads:
          a: {load: {burst: 1}}
          b: {outcomes: response, load: {burst: 1}}
          c: {outcomes: {response: true, once: {file: sent}}, load: {burst: 1}}
        expect: {errors: {max: 2%, status: [400, 502]}, failed: 5%, resets: 0}
        stop: {at: 1s}
        linger: 35s
        """;

    assertThat(ScenarioReader.read(Files.writeString(folder.resolve("s.yaml"), yaml)))
        .usingRecursiveComparison()
        .ignoringFields("file")
        .isEqualTo(java);
    assertThat(java.workloads().get(0).outcomes())
        .isEqualTo(
            new Outcomes(
                    new Outcomes.JsonLog("/job", "/status", Map.of("/msg", "done")),
                    Outcomes.DEFAULT_STATES)
                .with(Outcomes::once, new Outcomes.Calls("web", null, null, "/order"))
                .with(Outcomes::ignoreWords, List.of("late")));
    assertThat(java.workloads().get(0).expect())
        .extracting(Expect::errors, Expect::failed, Expect::resets)
        .containsExactly(new Expect.Errors(0.02, Set.of(400, 502)), 0.05, 0.0);
    assertThat(java.stop().restart()).isEqualTo(Stop.Restart.IF_HANDED_BACK);
  }

  @Test
  void whatCouldShowNoRepeatIsRefused() {
    ScenarioSpec loaded = BASE.outcomes(file("done")).load(burst(1));

    assertThatThrownBy(loaded.outcomes(file("done").once(response()))::get)
        .hasMessageStartingWith("outcomes.once: needs a source that can show a repeat");
    assertThatThrownBy(loaded.linger(ofSeconds(1)).stop(at(ofSeconds(1)).withoutRestart())::get)
        .hasMessageStartingWith("linger: a target that has stopped repeats nothing");
    assertThatThrownBy(() -> file("done").where("/msg", "done"))
        .hasMessageContaining("applies only to jsonLog");
  }
}
