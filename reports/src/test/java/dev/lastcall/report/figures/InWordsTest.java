package dev.lastcall.report.figures;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.WebSocket;
import dev.lastcall.scenario.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class InWordsTest {
  private static final Target JAR = Target.of(new Artifact.Jar(Path.of("app.jar")));
  private static final Scenario PLAIN = Records.blank(Scenario.class).withTarget(JAR);
  private static final Scenario THREE = PLAIN.withTarget(JAR.with(Target::replicas, 3));
  private static final Stop STOP = Records.blank(Stop.class).withAt(ofSeconds(3));

  @Test
  void theLoadIsToldPhaseByPhaseWithoutWhatTheTasksHold() {
    Workload orders =
        workload(
            Workload.DEFAULT_NAME,
            Submit.Http.to("/orders?token=hunter2"),
            new Phase.Rate(4, 4, ofSeconds(2)),
            new Phase.Rate(10, 30, ofSeconds(1)),
            new Phase.Rate(0, 0, ofMillis(500)),
            new Phase.Burst(100));
    Workload chat =
        workload(
            "chat",
            WebSocket.at("/chat"),
            new Phase.Replay("friday.csv", List.of(0L, 9L), ofSeconds(5), List.of(), 0.5, 2));

    assertThat(InWords.load(THREE.withWorkloads(List.of(orders, chat))))
        .containsExactly(
            "128 HTTP requests, at 4 a second for 2 s, then rising from 10 to 30 a second over 1 s,"
                + " then a pause of 500 ms, then in a burst of 100.",
            "chat: 2 WebSockets, as recorded in friday.csv for 5 s with 0.5 times the requests at 2"
                + " times the speed.",
            "3 replicas share the load.");
  }

  @Test
  void eachFaultSaysWhenAndWhat() {
    List<Fault> faults =
        List.of(
            new Fault("payments", ofSeconds(1), null, new Effect.Delay(ofSeconds(8), 0.2)),
            new Fault("db", Duration.ZERO, ofSeconds(2), new Effect.Down()));

    assertThat(InWords.faults(PLAIN.withFaults(faults)))
        .containsExactly(
            "From 1 s to the end, payments answers 20% of calls 8 s late.",
            "From the start for 2 s, db is down.");
  }

  @Test
  void whatWasNotTestedIsSaid() {
    assertThat(InWords.faults(PLAIN)).containsExactly("No fault was injected.");
    assertThat(InWords.stop(PLAIN)).startsWith("No shutdown was tested");
  }

  @Test
  void aStopSaysWhenHowAndWhatFollows() {
    assertThat(InWords.stop(PLAIN.withStop(STOP)))
        .isEqualTo(
            "The target is stopped 3 s into the load. It gets SIGTERM, and SIGKILL if it still runs"
                + " 30 s later. It is started again only if it hands work back.");
    assertThat(InWords.stop(THREE.withStop(STOP.with(Stop::at, null).with(Stop::signal, "KILL"))))
        .isEqualTo(
            "One of the 3 replicas is stopped as soon as the target is saturated. It gets SIGKILL,"
                + " with no time to clean up. The rest take over its work.");
  }

  @Test
  void aRolloutOfPodsNamesItsHookButNotItsCommand() {
    var hook = new Stop.PreStop.Exec(List.of("drain", "--token=hunter2"));
    Stop pods =
        STOP.with(Stop::kubernetes, new Stop.Kubernetes(hook, ofSeconds(2), List.of()))
            .with(Stop::rollout, new Rollout(null, null, null));

    assertThat(InWords.stop(THREE.withStop(pods)))
        .isEqualTo(
            "A rollout begins 3 s into the load. Each old replica ends as a Kubernetes pod does,"
                + " within a grace of 30 s: preStop runs a command, then it gets SIGTERM. New"
                + " traffic still reaches it for 2 s. The new replicas run the same version. At"
                + " most 1 replica may run beyond the usual 3, and none may be missing.");
  }

  private static Workload workload(String name, Submit submit, Phase... load) {
    return Records.blank(Workload.class)
        .with(Workload::name, name)
        .with(Workload::submit, submit)
        .withLoad(List.of(load));
  }
}
