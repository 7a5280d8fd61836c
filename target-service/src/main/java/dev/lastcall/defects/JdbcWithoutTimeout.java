package dev.lastcall.defects;

import com.zaxxer.hikari.HikariConfig;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.PostgresStore;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.TaskStore;
import java.time.Duration;

/** Keeps the driver's default of no socket timeout. An interrupt does not end a socket read. */
final class JdbcWithoutTimeout extends Parts {
  @Override
  protected TaskStore store(Settings.Database database) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(database.url());
    config.setUsername(database.user());
    config.setPassword(database.password());
    config.setMaximumPoolSize(database.connections());
    return new PostgresStore(config, Duration.ZERO);
  }
}
