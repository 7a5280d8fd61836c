package dev.lastcall.files.compose;

import dev.lastcall.scenario.ComposeService;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows a database server by its image or its settings, and finds a login in its environment. */
record DatabaseService(ComposeService service) {
  private static final Map<String, String> IMAGES =
      Map.of(
          "postgres", "postgres(ql)?|postgis|pgvector|timescaledb(-ha)?",
          "mysql", "(mysql|percona)(-server)?",
          "mariadb", "mariadb");
  private static final Pattern SERVER =
      Pattern.compile("-.*|(.*/)?(postgres|mysqld|mariadbd|docker-entrypoint\\.sh)");
  private static final Pattern PORT =
      Pattern.compile("(?:^| )(?:-[pP] ?|(?:--)?port[= ])(\\d{1,5})\\b");

  static ComposeService.@Nullable Database of(ComposeService service) {
    DatabaseService login = new DatabaseService(service);
    // The same image also runs one-off jobs, such as psql.
    boolean serves = login.words().isEmpty() || SERVER.matcher(login.words().get(0)).matches();
    return serves ? login.product().map(login::to).orElse(null) : null;
  }

  private Optional<String> product() {
    String image =
        service.source() instanceof ComposeService.Named named
            ? named.image().replaceFirst("@.*", "").replaceAll("^.*/|:[^/]*$", "")
            : "";
    for (Map.Entry<String, String> known : IMAGES.entrySet()) {
      if (image.matches(known.getValue())) {
        return Optional.of(known.getKey());
      }
    }
    // A client may share the server's env file, so the variable alone does not tell.
    if (setting("POSTGRES_PASSWORD").isPresent() && looksLike(5432, "/var/lib/postgresql")) {
      return Optional.of("postgres");
    }
    return Stream.of("mariadb", "mysql")
        .filter(it -> setting(it.toUpperCase(Locale.ROOT) + "_ROOT_PASSWORD").isPresent())
        .filter(it -> looksLike(3306, "/var/lib/mysql"))
        .findFirst();
  }

  private boolean looksLike(int port, String data) {
    return service.ports().contains(port)
        || service.mounts().stream()
            .map(ComposeService.Mount::path)
            .anyMatch(
                path -> path.startsWith(data) || path.startsWith("/docker-entrypoint-initdb.d"));
  }

  private ComposeService.Database to(String product) {
    if (product.equals("postgres")) {
      String user = setting("POSTGRES_USER", "POSTGRESQL_USERNAME").orElse("postgres");
      return new ComposeService.Database(
          product,
          port("PGPORT", 5432),
          setting("POSTGRES_DB", "POSTGRESQL_DATABASE").orElse(user),
          user,
          setting("POSTGRES_PASSWORD", "POSTGRESQL_PASSWORD").orElse(""));
    }
    Optional<String> root = setting("MARIADB_ROOT_PASSWORD", "MYSQL_ROOT_PASSWORD");
    Optional<String> user = setting("MARIADB_USER", "MYSQL_USER").filter(any -> root.isEmpty());
    return new ComposeService.Database(
        product,
        port("MYSQL_TCP_PORT", 3306),
        setting("MARIADB_DATABASE", "MYSQL_DATABASE").orElse(""),
        user.orElse("root"),
        (user.isPresent() ? setting("MARIADB_PASSWORD", "MYSQL_PASSWORD") : root).orElse(""));
  }

  private int port(String variable, int usual) {
    return PORT.matcher(String.join(" ", words()))
        .results()
        .map(option -> option.group(1))
        .findFirst()
        .or(() -> setting(variable).filter(text -> text.matches("\\d{1,5}")))
        .map(Integer::parseInt)
        .orElse(usual);
  }

  private List<String> words() {
    return Stream.of(service.program().entrypoint(), service.program().command())
        .filter(Objects::nonNull)
        .flatMap(List::stream)
        .toList();
  }

  /** The first that is set. The images also take each from the file that NAME_FILE names. */
  private Optional<String> setting(String... names) {
    Map<String, String> env = service.program().env();
    return Stream.of(names)
        .flatMap(
            name ->
                Stream.<String>concat(
                    Stream.ofNullable(env.get(name)),
                    ComposeSecrets.fileAt(service, env.getOrDefault(name + "_FILE", "")).stream()))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
