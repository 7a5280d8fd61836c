package dev.lastcall.scenario;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The request that hands the target one task.
 *
 * @param accepted statuses that mean accepted; if empty, any 2xx
 * @param assignedId where the reply gives the task's id, if the server assigns it
 * @param timeout how long an answer may take before the task counts as hung
 */
public record Submit(
    String method,
    String path,
    Map<String, String> headers,
    @Nullable String body,
    Set<Integer> accepted,
    Set<Integer> rejected,
    Ids ids,
    @Nullable AssignedId assignedId,
    Connections connections,
    Duration timeout) {

  public static final Set<Integer> DEFAULT_REJECTED = Set.of(429, 503);
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

  public Submit {
    headers = Collections.unmodifiableMap(new LinkedHashMap<>(headers));
    accepted = Collections.unmodifiableSet(new TreeSet<>(accepted));
    rejected = Collections.unmodifiableSet(new TreeSet<>(rejected));
  }

  /** The form of {@code ${id}}. */
  public enum Ids {
    TEXT,
    UUID,
    NUMBER
  }

  /** Whether tasks share connections. {@code MIXED} alternates between the other two. */
  public enum Connections {
    KEEP_ALIVE,
    FRESH,
    MIXED
  }

  /** Where a reply holds the id that the server gave a task. */
  public sealed interface AssignedId {

    /** The value at a JSON Pointer in the body. */
    record Json(String pointer) implements AssignedId {}

    /** The last path segment of the {@code Location} header. */
    record Location() implements AssignedId {}
  }
}
