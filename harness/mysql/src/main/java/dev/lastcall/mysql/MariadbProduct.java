package dev.lastcall.mysql;

import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.RunningDatabase;
import dev.lastcall.engine.dependency.sql.SqlDialect;
import java.util.List;
import java.util.Map;

/** MariaDB, which differs from MySQL in the names by which tools and drivers know it. */
public final class MariadbProduct extends MysqlProduct {
  @Override
  public String name() {
    return "mariadb";
  }

  @Override
  public SqlDialect dialect() {
    return new MysqlDialect(List.of("mariadb", "mysql"));
  }

  @Override
  Map<String, String> placeholders(DatabaseLogin login) {
    return RunningDatabase.placeholders(login, "mysql", "mariadb", "");
  }
}
