package dev.lastcall.cli;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.scenario.Scenario;
import java.io.PrintWriter;
import java.nio.file.Path;

/** A scenario that Lastcall writes must run, so it keeps any secret that its sources spell out. */
final class SecretWarning {
  static void print(Scenario written, Path file, PrintWriter err) {
    Secrets spelledOut = new Secrets(name -> null);
    spelledOut.learn(written);
    if (!spelledOut.isEmpty()) {
      err.println(
          file
              + " holds a password, token or key, as the scenario or its manifest does. Write it as"
              + " ${env:NAME} before you share the file.");
    }
  }
}
