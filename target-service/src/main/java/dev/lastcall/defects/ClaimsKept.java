package dev.lastcall.defects;

import dev.lastcall.thumbnails.Claims;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.PostgresStore;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.TaskStore;

/** A claim is only a name in the row, and it still counts when its process has exited. */
final class ClaimsKept extends Parts {
  @Override
  protected TaskStore store(Settings.Database database) {
    Claims forGood =
        new Claims() {
          @Override
          protected String ownerIsGone() {
            return "false";
          }
        };
    return new PostgresStore(PostgresStore.config(database), database.timeout(), forGood);
  }
}
