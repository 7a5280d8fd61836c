package dev.lastcall.engine.hold;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A running gate, with no routes but one run's. It stands between the target and dependencies. */
public final class Gate {
  private static final int DEADLINE_MILLIS = 10_000;

  private final Lease server;
  private final Set<String> routed = ConcurrentHashMap.newKeySet();

  /**
   * A step that was taken.
   *
   * @param named whether the traffic named a task. One that did is also listed as one that did not
   */
  public record Passed(String dependency, Step.Kind kind, boolean named) {}

  /** Takes a server, which may be warm, for this run. */
  public Gate(Lease server) {
    this.server = server;
    order("reset", "");
  }

  /** The name by which the target reaches it. */
  public String host() {
    return server.address().inside().host();
  }

  /**
   * Opens a route, and returns where it is reached.
   *
   * @param kind the dependency's, which tells its protocol
   * @param port one that was promised in advance, or null
   */
  public Endpoint route(String dependency, String kind, Endpoint upstream, @Nullable Integer port) {
    Endpoint listener = server.spareListener();
    int own = port == null ? listener.port() : port;
    order(
        "route", fields(dependency, kind, listener.host(), own, upstream.host(), upstream.port()));
    routed.add(dependency);
    return new Endpoint(host(), own);
  }

  /** Tells it the ids of the tasks to follow. */
  public void know(TaskIds ids, IntStream tasks) {
    order(
        "ids",
        tasks.mapToObj(task -> fields(task, ids.of(task))).collect(Collectors.joining("\n")));
  }

  /** Has it hold the first of these tasks to come to the step. */
  void aim(Step step, int fromTask, int untilTask) {
    order(
        "aim",
        fields(
            String.valueOf(step.dependency()),
            Words.of(step.kind()),
            step.nth(),
            fromTask,
            untilTask));
  }

  /** Waits a moment for a catch. */
  Optional<Holder.Catch> held() {
    return order("held", "").lines().findFirst().map(Holder.Catch::parse);
  }

  /** Returns once the dependency has had time to act on what was held. */
  void release() {
    order("release", "");
  }

  /** Ends the hold of a call as if it had never been written. */
  void withhold() {
    order("withhold", "");
  }

  /** Whether the target has closed the connection whose reply is held. */
  boolean hungUp() {
    return Boolean.parseBoolean(order("hung-up", ""));
  }

  /** Whether it stands before this dependency. */
  public boolean guards(String dependency) {
    return routed.contains(dependency);
  }

  /** The steps since the last call. */
  public List<Passed> passed() {
    return order("passed", "")
        .lines()
        .map(line -> line.split("\t", -1))
        .map(
            it ->
                new Passed(
                    it[0],
                    Step.Kind.valueOf(it[1].toUpperCase(Locale.ROOT)),
                    !it[2].startsWith("-")))
        .toList();
  }

  public void requireAlive() {
    order("health", "");
  }

  /** Closes the routes and their connections. */
  public void close() {
    try {
      order("reset", "");
    } catch (ServerLost e) {
      // If it lives, its next run closes them.
    }
  }

  private static String fields(Object... values) {
    return Arrays.stream(values).map(String::valueOf).collect(Collectors.joining("\t"));
  }

  private String order(String name, String body) {
    try {
      HttpURLConnection call = server.address().outside().request("/" + name, DEADLINE_MILLIS);
      call.setDoOutput(true);
      try (OutputStream out = call.getOutputStream()) {
        out.write(body.getBytes(UTF_8));
      }
      boolean obeyed = call.getResponseCode() == HttpURLConnection.HTTP_OK;
      try (InputStream in = obeyed ? call.getInputStream() : call.getErrorStream()) {
        String reply = new String(in.readAllBytes(), UTF_8);
        if (!obeyed) {
          throw new IOException(reply);
        }
        return reply;
      }
    } catch (IOException e) {
      throw new ServerLost("The gate", e);
    }
  }
}
