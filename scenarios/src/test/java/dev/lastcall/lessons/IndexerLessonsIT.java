package dev.lastcall.lessons;

import static java.util.function.Predicate.not;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.junit.Lastcall;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the lessons on queues and gRPC both ways, as {@link LessonsIT} does the others. */
class IndexerLessonsIT {
  @RegisterExtension static final Lastcall LASTCALL = Lastcall.create();

  private static final String SERVICE = "target-indexer";
  private static final Set<String> IN_EVERY_BUILD =
      Set.of("35-commit-before-work", "42-grpc-without-waiting");
  private static final Map<String, String> CAUSES =
      Lesson.causes(
          """
          35-commit-before-work | had their offset committed while the task was still queued on pool "index-"
          36-ack-before-work | were acknowledged while the task was still queued on pool "index-"
          37-no-final-commit | were completed, with no commit before the exit.*commit its offset, before the consumer closes
          38-channel-closed-early | were finished after the target had closed its channel
          39-unbounded-prefetch | were delivered, and waited in the client before any pool.*Set a prefetch
          40-blocked-poll-loop | left its group .* the broker took back what it held.*"kafka-poll" was in .*WaitForRoom.*Never block the thread that polls
          41-rejected-hand-off | had their offset committed, though the task was refused by pool "index-"
          42-grpc-without-waiting | were cut off after the target had taken them
          43-stream-ended-early | had their stream ended early during shutdown
          """);

  @TestFactory
  @Tag("examples")
  @NeedsContainers
  Stream<DynamicTest> indexerPasses() throws IOException {
    return Lesson.chosen(SERVICE)
        .map(lesson -> dynamicTest(lesson.name(), () -> LASTCALL.verify(lesson.scenario())));
  }

  @TestFactory
  @Tag("examples")
  @NeedsContainers
  Stream<DynamicTest> defectFailsForTheStatedCause() throws IOException {
    return defects(not(IN_EVERY_BUILD::contains));
  }

  @TestFactory
  @NeedsContainers
  Stream<DynamicTest> oneKafkaAndOneGrpcDefectFailInEveryBuild() throws IOException {
    return defects(IN_EVERY_BUILD::contains);
  }

  @Test
  void everyDefectHasACauseAndEveryLessonIsDocumented() throws IOException {
    Lesson.assertExplained(SERVICE, CAUSES);
  }

  private static Stream<DynamicTest> defects(Predicate<String> named) throws IOException {
    return Lesson.chosen(SERVICE)
        .filter(lesson -> lesson.defect() != null && named.test(lesson.name()))
        .map(lesson -> dynamicTest(lesson.name(), () -> fails(lesson)));
  }

  private static void fails(Lesson lesson) {
    lesson.assertFails(LASTCALL.run(lesson.withDefect()), CAUSES.get(lesson.name()));
  }
}
