package dev.lastcall.lessons;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the lessons on replicas. Lesson 49 is the correct twin of those that fail as written. */
@Tag("examples")
class RolloutLessonsIT {
  @RegisterExtension static final Lastcall LASTCALL = Lastcall.create();

  private static final Map<String, String> CAUSES =
      Lesson.causes(
          """
          50-no-claim | accepted by replica 1, and done again by replica 2.*Claim a task in one atomic step
          51-claims-kept | no other replica finished them; accepted by replica 1.*Give up each claim before exiting
          52-no-pre-stop | refused by replica 1 \\(old\\) after its signal, while it still got traffic.*Add a preStop sleep
          53-ready-too-early | refused by replica 2 \\(new\\), which had reported ready .* before it served
          54-new-task-format | accepted by replica 1 \\(old\\), and failed by replica 2 \\(new\\).*must be able to finish what another has saved
          55-no-commit-on-revoke | taken by replica 1 \\(old\\), and done again by replica 2 \\(new\\).*onPartitionsRevoked
          """);

  @TestFactory
  Stream<DynamicTest> referenceService() throws IOException {
    return Lesson.chosen(Lesson.REPLICAS)
        .filter(lesson -> !onKafka(lesson))
        .flatMap(RolloutLessonsIT::eachWay);
  }

  @TestFactory
  @NeedsContainers
  Stream<DynamicTest> indexer() throws IOException {
    return Lesson.chosen(Lesson.REPLICAS)
        .filter(RolloutLessonsIT::onKafka)
        .flatMap(RolloutLessonsIT::eachWay);
  }

  @Test
  void everyMistakeHasACauseAndEveryLessonIsDocumented() throws IOException {
    Lesson.assertExplained(Lesson.REPLICAS, CAUSES);
  }

  private static Stream<DynamicTest> eachWay(Lesson lesson) {
    DynamicTest passes =
        dynamicTest(lesson.name() + " passes", () -> LASTCALL.verify(lesson.scenario()));
    if (lesson.check() == null) {
      return Stream.of(passes);
    }
    return lesson.defect() == null
        ? Stream.of(fails(lesson, lesson.scenario()))
        : Stream.of(passes, fails(lesson, lesson.withDefect()));
  }

  private static DynamicTest fails(Lesson lesson, Scenario faulty) {
    return dynamicTest(
        lesson.name() + " fails",
        () -> lesson.assertFails(LASTCALL.run(faulty), CAUSES.get(lesson.name())));
  }

  private static boolean onKafka(Lesson lesson) {
    return lesson.scenario().target().env().containsKey("KAFKA_BOOTSTRAP");
  }
}
