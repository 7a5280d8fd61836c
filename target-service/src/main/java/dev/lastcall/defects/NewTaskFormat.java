package dev.lastcall.defects;

import dev.lastcall.thumbnails.Intake;
import dev.lastcall.thumbnails.Lane;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.RequestContext;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Storage;
import dev.lastcall.thumbnails.Task;
import dev.lastcall.thumbnails.TaskStore;

/** Keeps each picture as a data URL. It reads its own tasks, but not those of the last version. */
final class NewTaskFormat extends Parts {
  private static final String PREFIX = "data:image/png;base64,";

  @Override
  protected Intake intake(Settings settings, TaskStore store) {
    return new Intake(store) {
      @Override
      protected Answer admit(Lane lane, Task task) {
        return super.admit(lane, withImage(task, PREFIX + task.image()));
      }
    };
  }

  @Override
  protected Storage storage(Settings settings, RequestContext context) {
    Storage storage = super.storage(settings, context);
    return task -> {
      if (!task.image().startsWith(PREFIX)) {
        throw new IllegalArgumentException("The picture is not a data URL");
      }
      storage.put(withImage(task, task.image().substring(PREFIX.length())));
    };
  }

  private static Task withImage(Task task, String image) {
    return new Task(task.id(), task.kind(), task.requestId(), image);
  }
}
