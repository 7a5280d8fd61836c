package dev.lastcall.engine.dependency.sql;

import dev.lastcall.engine.runtime.Endpoint;

/** A way into one database of a server. */
public record DatabaseLogin(Endpoint server, String database, String user, String password) {

  public DatabaseLogin in(String otherDatabase) {
    return new DatabaseLogin(server, otherDatabase, user, password);
  }

  public DatabaseLogin at(Endpoint otherServer) {
    return new DatabaseLogin(otherServer, database, user, password);
  }

  /** Without the password. */
  @Override
  public String toString() {
    return user + "@" + server.authority() + "/" + database;
  }
}
