package dev.lastcall.files.keys;

import java.util.Map;

/** Tells a JUnit user which module to add for a kind of dependency. The command has them all. */
public final class KindModules {
  private static final Map<String, String> MODULES =
      Map.of(
          "mysql",
          "mysql",
          "mariadb",
          "mysql",
          "kafka",
          "kafka",
          "rabbitmq",
          "rabbitmq",
          "grpc",
          "grpc");

  private KindModules() {}

  /** A sentence about a kind that no module on the class path has. */
  public static String advice(String kind) {
    return MODULES.containsKey(kind)
        ? "For " + kind + ", add the dependency dev.lastcall:lastcall-" + MODULES.get(kind) + "."
        : "If a module has this kind, add the dependency dev.lastcall:lastcall-" + kind + ".";
  }
}
