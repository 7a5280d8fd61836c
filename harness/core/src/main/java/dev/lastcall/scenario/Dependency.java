package dev.lastcall.scenario;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that the target calls, as a scenario states it. Each kind has a record of its own,
 * which declares its keys with {@link FileKey}, and these methods are all that shared code knows of
 * it.
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's @hidden.
public interface Dependency {
  /** The key that names its kind in a file. */
  default String kind() {
    FileKey key = getClass().getAnnotation(FileKey.class);
    return key == null
        ? getClass().getSimpleName().toLowerCase(Locale.ROOT)
        : DeclaredKey.name(key, getClass().getSimpleName());
  }

  /**
   * Refuses what its keys' types allow and the kind does not.
   *
   * @hidden
   */
  default void require(Key key) {}

  /**
   * What carries messages to it if it is a broker, and otherwise null.
   *
   * @hidden
   */
  default @Nullable Carrier carrier() {
    return null;
  }

  /** The image that the scenario names, or null for the kind's default. */
  default @Nullable String image() {
    return null;
  }

  /** The key under which it names its image. */
  default String imageKey() {
    return "image";
  }

  /** Its variables, which may hold any dependency's placeholders. */
  default Map<String, String> env() {
    return Map.of();
  }

  /** Its arguments, which may hold any dependency's placeholders. */
  default List<String> args() {
    return List.of();
  }

  /** What may follow its name in a placeholder. */
  default List<String> placeholders() {
    return List.of("url", "host", "port");
  }

  /** More such words, for files that only the target is given. */
  default List<String> filePlaceholders() {
    return List.of();
  }

  /** "postgres", "mysql" or "mariadb" if it is such a database, and otherwise null. */
  default @Nullable String sqlProduct() {
    return null;
  }

  /** Whether scripts can be run on it. */
  default boolean takesSql() {
    return sqlProduct() != null;
  }

  /** Whether outcomes of this type can be read from it. */
  default boolean holds(Class<? extends Outcomes.Source> source) {
    return source == Outcomes.Sql.class
        ? takesSql()
        : source == Outcomes.Messages.class && carrier() != null;
  }

  /** Whether its own server can make this fault. Network faults work on every dependency. */
  default boolean injects(Class<? extends Effect> effect) {
    return false;
  }

  /** A container that the caller started and goes on owning. Only Java can state one. */
  record Running(String containerId, @FileKey(value = "Its port.", as = KeyType.PORT) int port)
      implements Dependency {}
}
