package dev.lastcall.mysql;

import dev.lastcall.engine.runtime.NeedsContainers;

@NeedsContainers
class MariadbIT extends MysqlFamilyContract {
  MariadbIT() {
    super("mariadb");
  }
}
