package dev.lastcall.engine.dependency.sql;

import dev.lastcall.scenario.Dependency;
import java.nio.file.Path;
import java.util.List;

/** A database that Lastcall starts, whose kind has the name of its product. */
public interface DatabaseDependency extends Dependency {
  /** What may follow a database's name in a placeholder. */
  List<String> PLACEHOLDERS =
      List.of("url", "host", "port", "jdbc-url", "database", "user", "password");

  /** SQL files and migration folders, which prepare it in this order. */
  List<Path> init();

  @Override
  default List<String> placeholders() {
    return PLACEHOLDERS;
  }

  @Override
  default String sqlProduct() {
    return kind();
  }
}
