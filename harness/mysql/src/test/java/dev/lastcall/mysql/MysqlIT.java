package dev.lastcall.mysql;

import dev.lastcall.engine.runtime.NeedsContainers;

@NeedsContainers
class MysqlIT extends MysqlFamilyContract {
  MysqlIT() {
    super("mysql");
  }
}
