package dev.lastcall.defects;

import dev.lastcall.thumbnails.Intake;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.TaskStore;

/** Accepts a task before anything durable knows of it, whatever the settings say. */
final class InMemoryIntake extends Parts {
  @Override
  protected Intake intake(Settings settings, TaskStore store) {
    return new Intake(store);
  }
}
