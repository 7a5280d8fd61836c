package dev.lastcall.defects;

import dev.lastcall.thumbnails.Intake;
import dev.lastcall.thumbnails.Lane;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Task;
import dev.lastcall.thumbnails.TaskStore;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Its first task starts a warm-up. It rejects tasks until that ends, and reports ready anyway. */
final class ReadyTooEarly extends Parts {
  private static final long WARM_UP_MILLIS = 500;

  private final CompletableFuture<Boolean> firstTask = new CompletableFuture<>();
  private final CompletableFuture<Boolean> warmUp =
      firstTask.thenApplyAsync(
          begun -> true, CompletableFuture.delayedExecutor(WARM_UP_MILLIS, TimeUnit.MILLISECONDS));

  @Override
  protected Intake intake(Settings settings, TaskStore store) {
    return new Intake(store) {
      @Override
      protected Answer admit(Lane lane, Task task) {
        firstTask.complete(true);
        return warmUp.isDone() ? super.admit(lane, task) : Answer.REJECTED;
      }
    };
  }
}
