package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.PostgresStore;
import dev.lastcall.thumbnails.Processor;
import dev.lastcall.thumbnails.RequestContext;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Storage;
import dev.lastcall.thumbnails.Task;
import dev.lastcall.thumbnails.TaskStore;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Charges when a task starts, apart from its outcome, so one that is run again pays again. */
final class RepeatedSideEffect extends Parts {
  @Override
  protected TaskStore store(Settings.Database database) {
    return new PostgresStore(PostgresStore.config(database), database.timeout()) {
      @Override
      protected String finishStatement() {
        return """
        insert into thumbnails (id, kind, state) values (?, ?, ?)
        on conflict (id) do update set state = excluded.state
        """;
      }
    };
  }

  @Override
  protected Processor processor(Storage storage, TaskStore store, RequestContext context) {
    return new Processor(storage, store, context) {
      @Override
      protected TaskStore.Outcome work(Task task) throws InterruptedException {
        try (Connection connection = ((PostgresStore) store).connect();
            PreparedStatement charge =
                connection.prepareStatement("insert into charges values (?)")) {
          charge.setString(1, task.id());
          charge.executeUpdate();
        } catch (SQLException e) {
          return TaskStore.Outcome.ERROR;
        }
        return super.work(task);
      }
    };
  }
}
