package dev.lastcall.scenario;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the target is handed one task. Other modules may add transports. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know Javadoc's @hidden.
public interface Submit {
  /** How long an answer may take, unless a scenario says. */
  Duration DEFAULT_TIMEOUT = Records.blank(Http.class).timeout();

  /** What stands before a column's name in its placeholder. */
  String DATA = "data.";

  /**
   * What carries its tasks.
   *
   * @hidden
   */
  Carrier carrier();

  /** The dependency that its messages are published to, or null if they go to the target. */
  default @Nullable String broker() {
    return null;
  }

  /**
   * Refuses what its keys' types allow and the transport does not.
   *
   * @hidden
   */
  void require(Key key, Workload workload, Scenario scenario);

  /** Whether tasks reach the target over TLS. */
  default boolean tls() {
    return false;
  }

  /** The headers that the scenario states. */
  Map<String, String> headers();

  /** The form of {@code ${id}}. */
  Ids ids();

  /** How long an answer may take before the task counts as hung. */
  Duration timeout();

  /** Where the reply gives the task's id, or null if Lastcall chooses it. */
  default @Nullable AssignedId assignedId() {
    return null;
  }

  /** The CSV file of which each task takes the next row, if there is one. */
  default @Nullable Path data() {
    return null;
  }

  /** Its texts that may hold placeholders. */
  default List<String> texts() {
    return List.of();
  }

  /** The column of its data that a placeholder stands for, or null if it is for something else. */
  default @Nullable String column(String placeholder) {
    return data() != null && placeholder.startsWith(DATA)
        ? placeholder.substring(DATA.length())
        : null;
  }

  /** An HTTP request. */
  record Http(
      @FileKey(value = "The request's method.", as = KeyType.METHOD, or = "POST") String method,
      @FileKey(value = "The path and query. May hold ${id}.", as = KeyType.URL_PATH) String path,
      @FileKey("Request headers. Take a token from ${env:NAME}.") Map<String, String> headers,
      @FileKey(value = "The body, as quoted text. May hold ${id}.", as = KeyType.LITERAL)
          @Nullable String body,
      @FileKey(
              value = "A CSV file. Each task takes the next row, as ${data.COLUMN}.",
              as = KeyType.FILE)
          @Nullable Path data,
      @FileKey(
              value = "Statuses that mean accepted. Default: any 2xx.",
              as = KeyType.STATUS,
              or = "",
              refusal = "lists no status. Leave it out to accept any 2xx.")
          Set<Integer> accepted,
      @FileKey(value = "Statuses that mean \"not now\".", as = KeyType.STATUS, or = "429, 503")
          Set<Integer> rejected,
      @FileKey(value = "The form of ${id}.", or = "text") Ids ids,
      @FileKey(name = "id-from", value = "Where the reply gives the id, if the server assigns it.")
          @Nullable AssignedId assignedId,
      @FileKey(value = "HTTP/1.1 or HTTP/2, plain or over TLS.", or = "http") Protocol protocol,
      @FileKey(value = "Whether tasks share connections.", or = "keep-alive")
          Connections connections,
      @FileKey(value = "How long an answer may take.", as = KeyType.LENGTH, or = "10s")
          Duration timeout)
      implements Submit, Editable<Http> {

    public Http {
      headers = Collections.unmodifiableMap(new LinkedHashMap<>(headers));
      accepted = Collections.unmodifiableSet(new TreeSet<>(accepted));
      rejected = Collections.unmodifiableSet(new TreeSet<>(rejected));
    }

    /** A POST to this path, with every default. */
    public static Http to(String path) {
      return Records.blank(Http.class).with(Http::path, path);
    }

    /**
     * @hidden
     */
    @Override
    public Carrier carrier() {
      return protocol.isHttp2() ? Carrier.HTTP2 : Carrier.HTTP;
    }

    /**
     * @hidden
     */
    @Override
    public void require(Key key, Workload workload, Scenario scenario) {
      SubmitRules.require(key, this, workload);
      SubmitRules.requireOneKindOfPort(key.then("protocol"), this, scenario);
    }

    @Override
    public boolean tls() {
      return protocol.isTls();
    }

    @Override
    public List<String> texts() {
      return Stream.concat(Stream.of(path, body), headers.values().stream())
          .filter(Objects::nonNull)
          .toList();
    }

    /** A copy with this header too, unless it has one of that name. */
    public Http withDefaultHeader(String name, String value) {
      return with(Http::headers, Map.of(name, value)).withHeaders(headers);
    }

    /** A copy with these headers too. Each replaces any of its name, in whatever case. */
    public Http withHeaders(Map<String, String> more) {
      Map<String, String> all = new LinkedHashMap<>(headers);
      all.keySet().removeIf(name -> more.keySet().stream().anyMatch(name::equalsIgnoreCase));
      all.putAll(more);
      return with(Http::headers, all);
    }
  }

  /** The form of {@code ${id}}. */
  enum Ids {
    /** A prefix of the run, and the task's number. */
    TEXT,
    /** A version 4 UUID. */
    UUID,
    /** A positive number that fits an {@code int}. */
    NUMBER
  }

  /** How requests reach the target. Its certificate is not verified. */
  enum Protocol {
    /** HTTP/1.1. */
    HTTP,
    /** HTTP/2 with no TLS and no upgrade. */
    H2C,
    /** HTTP/1.1 over TLS. */
    HTTPS,
    /** HTTP/2 over TLS. */
    H2;

    /**
     * That of a scenario's other requests to the target. It is that of the first HTTP workload, or
     * else HTTP/1.1, over TLS if the tasks are.
     */
    public static Protocol of(Scenario scenario) {
      List<Submit> submits = scenario.workloads().stream().map(Workload::submit).toList();
      for (Submit submit : submits) {
        if (submit instanceof Http http) {
          return http.protocol();
        }
      }
      return submits.stream().anyMatch(Submit::tls) ? HTTPS : HTTP;
    }

    /** Whether it is over TLS. */
    public boolean isTls() {
      return this == HTTPS || this == H2;
    }

    /** Whether it is HTTP/2. */
    public boolean isHttp2() {
      return this == H2C || this == H2;
    }
  }

  /** Whether tasks share connections. */
  enum Connections {
    /** Tasks reuse open connections. */
    KEEP_ALIVE,
    /** Each task opens its own. */
    FRESH,
    /** Tasks alternate between the other two. */
    MIXED
  }

  /** Where a reply holds the id that the server gave a task. */
  sealed interface AssignedId permits AssignedId.Json, AssignedId.Location {
    /** A value in the body. */
    record Json(
        @FileKey(
                name = "json",
                value = "A JSON Pointer into the reply, such as /id.",
                as = KeyType.LITERAL)
            String pointer)
        implements AssignedId {}

    /** The last path segment of the {@code Location} header. */
    @FileKey("The end of the Location header.")
    record Location() implements AssignedId {}
  }
}
