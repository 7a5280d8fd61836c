package dev.lastcall.engine.proxy;

import dev.lastcall.scenario.SetupException;

/** Toxiproxy or a dependency has died or stopped answering. */
public final class ServerLost extends SetupException {
  /** The title names the server, at the start of a sentence. */
  public ServerLost(String title, Exception cause) {
    super(
        title
            + " has died or stopped answering ("
            + cause.getMessage()
            + "). This says nothing about the target: check the machine's memory and disk, and run"
            + " again.",
        cause);
  }
}
