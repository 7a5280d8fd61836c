package dev.lastcall.cli.init;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the service an empty database of Lastcall's in place of each that its settings name. */
final class Databases {
  private static final Pattern URL =
      Pattern.compile(
          "(?s)(jdbc:|r2dbc:(?:pool:)?|vertx-reactive:|)(?:\\w+:)?(postgres(?:ql)?|mysql|mariadb)://([^?]*)(.*)");
  private static final Pattern OTHER_URL = Pattern.compile("(?s)(?:jdbc|r2dbc):(\\w+):.*");
  private static final Pattern URL_NAME =
      Pattern.compile("(?i)(.*?)((jdbc|reactive)[._-]?)?ur[li]");

  private final Examined service;
  private final Overrides overrides;
  private final Block dependencies;
  private final Map<String, String> names = new HashMap<>();
  private boolean found;

  Databases(Examined service, Overrides overrides, Block dependencies) {
    this.service = service;
    this.overrides = overrides;
    this.dependencies = dependencies;
  }

  /** Tells whether the run will have a database. */
  boolean write() {
    AppConfig config = service.config();
    String other = "";
    for (AppConfig.Entry entry : config.entries()) {
      Matcher url = URL.matcher(config.value(entry));
      Matcher otherUrl = OTHER_URL.matcher(config.value(entry));
      if (url.matches()) {
        replace(entry, url);
      } else if (otherUrl.matches()) {
        other = entry.origin() + " names a database of the kind " + otherUrl.group(1) + ".";
      }
    }
    if (!other.isEmpty()) {
      dependencies.todo(
          other + " Lastcall leaves that as it is, so make sure that it is not a real one.");
    } else if (!found) {
      byDriver();
    }
    return found;
  }

  private void replace(AppConfig.Entry entry, Matcher url) {
    found = true;
    String place = url.group(3).replaceFirst(".*@", "");
    if (service.deployment().starts(place.replaceFirst("[:/].*", ""))) {
      return;
    }
    String kind = url.group(2).replace("postgresql", "postgres");
    // MariaDB's driver also takes MySQL's URLs, and the URL that Lastcall gives must suit it.
    kind = kind.equals("mysql") && drivers().equals(List.of("mariadb")) ? "mariadb" : kind;
    String name = names.get(place);
    if (name == null) {
      name = add(place, kind, entry.origin());
    }
    String value =
        switch (url.group(1)) {
          case "jdbc:" -> "${%1$s.jdbc-url}";
          case "" -> "${%1$s.url}";
          default -> url.group(1) + url.group(2) + "://${%1$s.host}:${%1$s.port}/${%1$s.database}";
        };
    if (url.group(4).contains("currentSchema=")) {
      dependencies.todo(
          "Add &currentSchema=NAME to the URL in env, as " + entry.origin() + " has it.");
    }
    connect(entry.name(), value.formatted(name), name);
  }

  private List<String> drivers() {
    Contents contents = service.contents();
    List<String> kinds = new ArrayList<>();
    if (contents.has("postgresql", "org/postgresql")) {
      kinds.add("postgres");
    }
    if (contents.has("mysql-connector-j(ava)?", "com/mysql/cj")) {
      kinds.add("mysql");
    }
    if (contents.has("mariadb-java-client", "org/mariadb/jdbc")) {
      kinds.add("mariadb");
    }
    return kinds;
  }

  private void byDriver() {
    List<String> kinds = drivers();
    if (kinds.isEmpty() || service.deployment().kind() == Deployment.Kind.COMPOSE) {
      found = !kinds.isEmpty();
      return;
    }
    if (kinds.size() > 1) {
      dependencies.todo(
          "It has drivers for "
              + String.join(" and ", kinds)
              + ", and no URL says which it uses. Check the kind.");
    }
    found = true;
    connect(service.framework().databaseUrl, "${db.jdbc-url}", add("", kinds.get(0), "its driver"));
  }

  private String add(String place, String kind, String source) {
    String name = service.deployment().freeName(names.isEmpty() ? "db" : "db" + (names.size() + 1));
    names.put(place, name);
    String migrator =
        migrates("flyway", "org/flywaydb")
            ? "Flyway"
            : migrates("liquibase", "liquibase") ? "Liquibase" : "";
    if (!migrator.isEmpty()) {
      dependencies.put(name, kind, "from " + source + "; " + migrator + " makes its tables");
    } else {
      dependencies.todo(
          "It starts empty. Unless the service makes its own tables, write {"
              + kind
              + ": {init: schema.sql}}.");
      dependencies.put(name, kind, "from " + source);
    }
    return name;
  }

  /** Whether the service runs this tool as it starts. Dropwizard has a command for that instead. */
  private boolean migrates(String tool, String folder) {
    AppConfig config = service.config();
    return service.contents().has(tool + "-core", folder)
        && switch (service.framework()) {
          case QUARKUS -> config.is("quarkus." + tool + ".migrate-at-start", "true");
          case DROPWIZARD -> false;
          default ->
              !config.is("spring." + tool + ".enabled", "false")
                  && !config.is(tool + ".enabled", "false");
        };
  }

  /** Sets a URL, and the user and the password that stand beside it. */
  private void connect(String urlName, String url, String database) {
    overrides.set(urlName, url, "");
    Matcher name = URL_NAME.matcher(urlName);
    if (!name.matches()) {
      return;
    }
    String prefix = name.group(1);
    boolean usual = AppConfig.key(urlName).equals(AppConfig.key(service.framework().databaseUrl));
    boolean saysUser =
        service.framework() == Framework.DROPWIZARD || service.framework() == Framework.UNKNOWN;
    for (String key : List.of("user", "username", "password")) {
      boolean expected = usual && !key.equals(saysUser ? "username" : "user");
      Optional<String> stated = service.config().entry(prefix + key).map(AppConfig.Entry::name);
      if (expected || stated.isPresent()) {
        String value = "${" + database + (key.equals("password") ? ".password}" : ".user}");
        overrides.set(stated.orElse(prefix + key), value, "");
      }
    }
  }
}
