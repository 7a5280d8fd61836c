package dev.lastcall.files.read;

import dev.lastcall.scenario.Dependency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code dependencies}. */
final class DependencyReader {
  private DependencyReader() {}

  static Map<String, Dependency> read(Value value) {
    Map<String, Dependency> dependencies = new LinkedHashMap<>();
    value.entries().forEach((name, dependency) -> dependencies.put(name, dependency(dependency)));
    return dependencies;
  }

  private static Dependency dependency(Value value) {
    if (!value.isMap()) {
      return plain(value.word(List.of("postgres", "http")));
    }
    Fields kinds = value.fields(Keys.DEPENDENCY);
    String kind = kinds.oneOf(Keys.DEPENDENCY.names());
    Value settings = kinds.get(kind);
    if (kind.equals("image")) {
      return image(settings);
    }
    if (settings.isEmpty()) {
      return plain(kind);
    }
    return kind.equals("http")
        ? http(settings.fields(Keys.HTTP))
        : postgres(settings.fields(Keys.POSTGRES));
  }

  private static Dependency plain(String kind) {
    return kind.equals("http")
        ? new Dependency.Http(null, null)
        : new Dependency.Postgres(List.of(), null);
  }

  private static Dependency postgres(Fields postgres) {
    List<Value> init = postgres.or("init", Value::items, List.of());
    return new Dependency.Postgres(
        init.stream().map(Value::path).toList(), postgres.optional("image", Value::text));
  }

  private static Dependency http(Fields http) {
    return new Dependency.Http(
        http.optional("stubs", Value::path), http.optional("image", Value::text));
  }

  private static Dependency image(Value value) {
    if (!value.isMap()) {
      throw value.error("needs a name and a port, as in {name: redis:7, port: 6379}.");
    }
    Fields image = value.fields(Keys.IMAGE);
    return new Dependency.Image(
        image.get("name").text(),
        image.get("port").integer(),
        image.or("env", Value::texts, Map.of()),
        image.or("args", Value::words, List.of()));
  }
}
