package dev.lastcall.defects;

import dev.lastcall.thumbnails.Claims;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.PostgresStore;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.TaskStore;

/** Takes every pending row of another process for abandoned, which is true with one replica. */
final class NoClaim extends Parts {
  @Override
  protected TaskStore store(Settings.Database database) {
    Claims none =
        new Claims() {
          @Override
          protected String claimStatement() {
            return """
            select id, request_id, image from thumbnails
            where state = 'pending' and kind = ? and id <> all (?) and process <> '%s'
            order by created limit ?
            """
                .formatted(accepted);
          }
        };
    return new PostgresStore(PostgresStore.config(database), database.timeout(), none);
  }
}
