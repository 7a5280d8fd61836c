package dev.lastcall.files.keys;

import dev.lastcall.scenario.SetupException;
import java.util.Map;
import java.util.ServiceLoader;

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
          "grpc",
          "http2",
          "http2",
          "websocket",
          "websocket");

  private KindModules() {}

  /** Says which dependency to add, before a class of it is needed. */
  public static void require(String kind) {
    String home = "dev.lastcall." + MODULES.get(kind);
    if (ServiceLoader.load(KindKeys.class, KindKeys.class.getClassLoader()).stream()
        .noneMatch(keys -> keys.type().getPackageName().equals(home))) {
      throw new SetupException(advice(kind));
    }
  }

  static boolean has(String kind) {
    return MODULES.containsKey(kind);
  }

  /** A sentence about a kind that no module on the class path has. */
  public static String advice(String kind) {
    return MODULES.containsKey(kind)
        ? "For " + kind + ", add the dependency dev.lastcall:lastcall-" + MODULES.get(kind) + "."
        : "If a module has this kind, add the dependency dev.lastcall:lastcall-" + kind + ".";
  }
}
