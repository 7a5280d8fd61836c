package dev.lastcall.thumbnails;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The service's settings, which come from environment variables.
 *
 * @param durableIntake whether a task is recorded before it is accepted
 * @param sweepEvery how often to look for tasks that another process handed back
 */
public record Settings(
    String host,
    int port,
    Workload thumbnails,
    Workload previews,
    Duration storageTimeout,
    Database database,
    Windows windows,
    boolean durableIntake,
    Duration sweepEvery) {
  private static final int MOST = 1_000_000;

  /** One workload's pool, and where it uploads to. */
  public record Workload(Kind kind, int workers, int maxWorkers, int queue, String url) {
    public String name() {
      return kind.label();
    }

    /** The most tasks that can be running and waiting at once. */
    public int capacity() {
      return maxWorkers + queue;
    }
  }

  /** How to reach PostgreSQL. The timeout bounds both the wait for a connection and each read. */
  public record Database(
      String url,
      @Nullable String user,
      @Nullable String password,
      int connections,
      Duration timeout) {}

  /** The three waits of a shutdown. Their sum must fit in the grace. */
  public record Windows(Duration drain, Duration interrupt, Duration handBack) {}

  /**
   * Reads the settings.
   *
   * @throws IllegalArgumentException naming the variable that is missing or wrong
   */
  public static Settings from(Map<String, String> environment) {
    Variables env = new Variables(environment);
    Workload thumbnails = workload(env, Kind.THUMBNAIL, "", 4, env.url("STORAGE_URL", null));
    Workload previews =
        workload(env, Kind.PREVIEW, "PREVIEW_", 2, env.url("PREVIEW_URL", thumbnails.url()));
    // One for each worker, and two so that intake, the sweep and a hand-back need not wait for
    // them.
    int connections = thumbnails.maxWorkers() + previews.maxWorkers() + 2;
    return new Settings(
        env.text("HOST", "127.0.0.1"),
        env.number("PORT", 8080, 0, 65_535),
        thumbnails,
        previews,
        env.time("STORAGE_TIMEOUT", "10s", 1),
        new Database(
            env.text("DB_URL", null),
            env.optional("DB_USER"),
            environment.get("DB_PASSWORD"),
            env.number("DB_CONNECTIONS", connections, 1, MOST),
            env.time("DB_TIMEOUT", "1s", 250)),
        new Windows(
            env.time("DRAIN_WINDOW", "20s", 0),
            env.time("INTERRUPT_WINDOW", "5s", 0),
            env.time("HAND_BACK_WINDOW", "2s", 0)),
        env.flag("DURABLE_INTAKE"),
        env.time("SWEEP_EVERY", "1s", 1));
  }

  public Workload of(Kind kind) {
    return kind == Kind.THUMBNAIL ? thumbnails : previews;
  }

  private static Workload workload(
      Variables env, Kind kind, String prefix, int defaultWorkers, String url) {
    int workers = env.number(prefix + "WORKERS", defaultWorkers, 1, MOST);
    return new Workload(
        kind,
        workers,
        env.number(prefix + "MAX_WORKERS", workers, workers, MOST),
        env.number(prefix + "QUEUE", 100, 1, MOST),
        url);
  }
}
