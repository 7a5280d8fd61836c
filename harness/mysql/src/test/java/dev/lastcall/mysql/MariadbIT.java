package dev.lastcall.mysql;

import dev.lastcall.engine.runtime.NeedsContainers;
import org.junit.jupiter.api.Tag;

@NeedsContainers
@Tag("examples")
class MariadbIT extends MysqlFamilyContract {
  MariadbIT() {
    super("mariadb");
  }
}
