package dev.lastcall.defects;

import com.zaxxer.hikari.HikariConfig;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.PostgresStore;
import dev.lastcall.thumbnails.Processor;
import dev.lastcall.thumbnails.RequestContext;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Storage;
import dev.lastcall.thumbnails.Task;
import dev.lastcall.thumbnails.TaskStore;
import java.sql.SQLException;

/** All workers share one connection, and each counts on getting it in time. */
final class TooFewConnections extends Parts {
  @Override
  protected TaskStore store(Settings.Database database) {
    HikariConfig config = PostgresStore.config(database);
    config.setMaximumPoolSize(1);
    return new PostgresStore(config, database.timeout());
  }

  @Override
  protected Processor processor(Storage storage, TaskStore store, RequestContext context) {
    return new Processor(storage, store, context) {
      @Override
      protected void recordOutcome(Task task, TaskStore.Outcome outcome) {
        try {
          store.finish(task, outcome);
        } catch (SQLException e) {
          throw new IllegalStateException(e.getMessage(), e);
        }
      }
    };
  }
}
