package dev.lastcall.thumbnails;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProcessorTest {
  private final MemoryStore store = new MemoryStore();
  private final RequestContext context = new RequestContext();
  private final List<String> calls = new ArrayList<>();

  @Test
  void uploadsOnceUnderItsRequestIdHoweverOftenRecordingFails() {
    store.failures.set(2);
    Processor processor = process(task -> calls.add(context.current()));

    assertThat(calls).containsExactly("request-a");
    assertThat(context.current()).isNull();
    assertThat(store.states).containsEntry("a", "done");
    assertThat(processor.unfinished()).isEmpty();
  }

  @Test
  void recordsAnErrorAfterThreeFailedUploads() {
    process(
        task -> {
          calls.add(task.id());
          throw new IOException("storage answered 500");
        });

    assertThat(calls).hasSize(3);
    assertThat(store.states).containsEntry("a", "error");
  }

  @Test
  void recordsAnErrorForABug() {
    process(
        task -> {
          throw new IllegalStateException();
        });

    assertThat(store.states).containsEntry("a", "error");
  }

  @Test
  void interruptBetweenUploadAndRecordLeavesTheTaskToBeHandedBack() {
    Processor processor = process(task -> Thread.currentThread().interrupt());

    assertThat(Thread.interrupted()).isTrue();
    assertThat(processor.unfinished()).containsExactly(Rig.task("a"));
  }

  private Processor process(Storage storage) {
    Processor processor = new Processor(storage, store, context);
    processor.process(Rig.task("a"));
    return processor;
  }
}
