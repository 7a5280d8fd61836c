package dev.lastcall.defects;

import dev.lastcall.thumbnails.Intake;
import dev.lastcall.thumbnails.Lane;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Task;
import dev.lastcall.thumbnails.TaskStore;

/** Nothing catches {@code RejectedExecutionException}, so overload looks like a crash. */
final class RejectionAs500 extends Parts {
  @Override
  protected Intake intake(Settings settings, TaskStore store) {
    return new Intake(store) {
      @Override
      protected Answer admit(Lane lane, Task task) {
        lane.submit(task);
        return Answer.ACCEPTED;
      }
    };
  }
}
