package dev.lastcall.engine.load;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Switches the JVM's optimizing compiler. It halves the cost of a request, but only after seconds
 * of work on a core that the target may need.
 */
final class Optimizer {

  private static boolean on = true;

  static synchronized void use(boolean wanted) throws IOException {
    if (wanted == on) {
      return;
    }
    on = wanted;
    if (wanted) {
      command("compilerDirectivesRemove");
      return;
    }
    Path file = Files.createTempFile("lastcall-", ".json");
    try {
      Files.writeString(file, "{match: \"*.*\", c2: {Exclude: true}}");
      command("compilerDirectivesAdd", '"' + file.toString() + '"');
    } finally {
      Files.delete(file);
    }
  }

  /** Runs a diagnostic command, and returns its output. */
  static String command(String name, String... words) {
    try {
      return (String)
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  name,
                  words.length == 0 ? null : new Object[] {words},
                  words.length == 0 ? null : new String[] {String[].class.getName()});
    } catch (JMException notHotSpot) {
      // The run is less steady, and its verdict says so if that matters.
      return "";
    }
  }
}
