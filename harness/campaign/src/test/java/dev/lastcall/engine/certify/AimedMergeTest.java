package dev.lastcall.engine.certify;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.history.Hold;
import dev.lastcall.history.Job;
import dev.lastcall.history.Story;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Step;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first of two shards has "reply:db:2", and the second "reply:db:3". */
class AimedMergeTest {
  private static final CertifyOptions TWO = CertifyOptions.runs(2);
  private static final AimedRun SECOND = AimedRun.parse("reply:db:2");
  private static final AimedRun THIRD = AimedRun.parse("reply:db:3");

  @TempDir Path folder;

  private static Story story(long signal) {
    return new Story().sigterm(signal, 10_000).accepted(0).completed(5).accepted(signal - 100);
  }

  private static Story held(Step step) {
    return story(1000).held(new Aim(step, true), 990, 1400).exit(2000, 143);
  }

  private Path shard(CertifyOptions options, AimedRun... learnt) {
    Scenario scenario =
        Samples.scenario(folder, "load: [{rate: 10/s, for: 5s}]\nstop: {at: 2s, grace: 10s}");
    RunSeries series = RunSeries.of(scenario, options);
    var plan = new AimedPlan(List.of(learnt), List.of("hand-offs to a pool: no probe"));
    Shard shard =
        new Shard(
            folder.resolve("shard-" + options.shard()),
            options,
            List.of(series),
            Map.of("story", plan));
    for (int run : shard.runs()) {
      long signal = series.variant(scenario, run).stop().at().toMillis();
      HistoryFile.write(
          series.folder(shard.folder(), run),
          story(signal).completed(signal + 500).exit(signal + 900, 143).history());
    }
    plan.of(options)
        .forEach(
            run ->
                HistoryFile.write(
                    run.folder(shard.folder(), "story"),
                    held(run.step()).completed(1500).history()));
    shard.save();
    return shard.folder();
  }

  private Certification merge(Path... shards) {
    return Certifier.merge(Stream.of(shards).toList(), folder.resolve("out"));
  }

  private JsonNode certified() throws IOException {
    return Json.read(folder.resolve("out/certificate.json")).at("/scenarios/0");
  }

  @Test
  void theCertificateListsTheStepsOfAllShards() throws IOException {
    Certification result =
        merge(shard(TWO.withShard(1, 2), SECOND, THIRD), shard(TWO.withShard(2, 2), SECOND, THIRD));

    assertThat(result.message())
        .contains("2 runs and 2 aimed runs passed", "steps not tried: hand-offs");
    assertThat(certified().get("steps").findValuesAsText("folder"))
        .containsExactly("../shard-1/story/aimed-reply.db.2", "../shard-2/story/aimed-reply.db.3");
    assertThat(Files.readString(result.certificate()))
        .contains("after db had acted on call 3 of a task", "Some steps of a task were not tried");
  }

  @Test
  void aStepThatItsOwnShardDidNotSeeIsListedAsNotTried() throws IOException {
    merge(shard(TWO.withShard(1, 2), SECOND, THIRD), shard(TWO.withShard(2, 2), SECOND));

    assertThat(certified().get("steps")).hasSize(1);
    assertThat(certified().get("stepsLeftOut").toString()).contains("reply:db:3: the shard");
  }

  @Test
  void aRunThatFailsOrCatchesNoTaskWithholdsIt() {
    Path only = shard(TWO, SECOND);
    HistoryFile.write(SECOND.folder(only, "story"), held(SECOND.step()).history());
    Certification failed = merge(only);
    assertThat(failed.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(failed.message())
        .contains(
            "1 of 3 runs",
            "FAIL story aimed at reply:db:2",
            "call 2 of task t-1",
            "to repeat it: ");

    Story missed =
        held(SECOND.step()).held(Hold.missed(new Aim(SECOND.step(), true))).completed(1500);
    HistoryFile.write(SECOND.folder(only, "story"), missed.history());
    assertThat(merge(only).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(folder.resolve("out")).isEmptyDirectory();
  }

  @Test
  void refusesAnotherStepsRunAndAShardThatDidNotAim() {
    Path one = shard(TWO.withShard(1, 2), SECOND);
    assertThatThrownBy(() -> merge(one, shard(TWO.withShard(2, 2).withoutAiming())))
        .hasMessageContaining("whether stops are aimed");

    HistoryFile.write(SECOND.folder(one, "story"), held(THIRD.step()).completed(1500).history());
    assertThatThrownBy(() -> merge(one, shard(TWO.withShard(2, 2))))
        .hasMessageContaining("does not hold the run");
  }

  @Test
  void aHandOffThatOnlyATimedRunShowedIsListedAsNotTried() throws IOException {
    Path only = shard(TWO, AimedRun.parse("submit"));
    Story twice =
        story(2000)
            .pool(2001, NEVER, 2600)
            .job(Job.Fate.RETURNED, 1901, 1950)
            .job(Job.Fate.RETURNED, 1950, 2501)
            .completed(2500)
            .exit(2900, 143);
    HistoryFile.write(only.resolve("story/run-001"), twice.history());
    merge(only);

    assertThat(certified().get("stepsLeftOut").toString())
        .contains("only some tasks make", "--aim submit:2");
  }

  @Test
  void withoutAimingTheCertificateWarns() throws IOException {
    merge(shard(TWO.withoutAiming()));

    assertThat(certified().get("cautions").toString()).contains("No stop was aimed");
  }
}
