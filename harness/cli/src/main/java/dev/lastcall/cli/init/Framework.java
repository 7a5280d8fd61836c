package dev.lastcall.cli.init;

import java.util.function.Predicate;

/** What a service is built on, and the names of the settings that Lastcall must reach. */
enum Framework {
  SPRING_BOOT(
      "Spring Boot",
      "server.port",
      "server.address",
      "spring.profiles.active",
      "spring.datasource.url"),
  QUARKUS(
      "Quarkus",
      "quarkus.http.port",
      "quarkus.http.host",
      "quarkus.profile",
      "quarkus.datasource.jdbc.url"),
  MICRONAUT(
      "Micronaut",
      "micronaut.server.port",
      "micronaut.server.host",
      "micronaut.environments",
      "datasources.default.url"),
  DROPWIZARD(
      "Dropwizard",
      "server.applicationConnectors[0].port",
      "server.applicationConnectors[0].bindHost",
      "",
      "database.url"),
  UNKNOWN("", "PORT", "HOST", "", "DB_URL");

  final String title;
  final String port;
  final String host;
  final String profiles;
  final String databaseUrl;

  Framework(String title, String port, String host, String profiles, String databaseUrl) {
    this.title = title;
    this.port = port;
    this.host = host;
    this.profiles = profiles;
    this.databaseUrl = databaseUrl;
  }

  /** By its libraries or, where those cannot be seen, by its variables. */
  static Framework of(Contents contents, Deployment deployment) {
    Predicate<String> hasVariable =
        prefix ->
            contents.isEmpty()
                && deployment.env().keySet().stream().anyMatch(name -> name.startsWith(prefix));
    if (contents.has("quarkus-core", "io/quarkus/runtime") || hasVariable.test("QUARKUS_")) {
      return QUARKUS;
    }
    if (contents.has("micronaut-http-server", "io/micronaut/http/server")
        || hasVariable.test("MICRONAUT_")) {
      return MICRONAUT;
    }
    if (contents.has("dropwizard-core", "io/dropwizard/(core|jetty)")) {
      return DROPWIZARD;
    }
    return contents.has("spring-boot(-[a-z-]+)?", "org/springframework/boot")
            || hasVariable.test("SPRING_")
        ? SPRING_BOOT
        : UNKNOWN;
  }

  /** The profile that is on when none is named. */
  String defaultProfile() {
    return this == QUARKUS ? "prod" : "default";
  }
}
