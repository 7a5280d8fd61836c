package dev.lastcall.engine.dependency.wiremock;

import dev.lastcall.engine.load.TaskIds;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A call that a stubbed dependency received. It may not have been answered yet.
 *
 * @param delay how long after that its reply was due
 * @param url the path and the query, as sent
 * @param headers looked up in any case; the values of a repeated header are joined with commas
 * @param status of the reply, or 0 for a broken one
 * @param matched false if the call got 404 for want of a stub
 * @param faults the ids of the faults that it met
 */
public record StubCall(
    Instant received,
    Duration delay,
    String method,
    String url,
    Map<String, String> headers,
    String body,
    int status,
    boolean matched,
    List<Integer> faults) {

  public StubCall {
    Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(headers);
    headers = Collections.unmodifiableMap(anyCase);
  }

  /** The tasks whose own ids stand anywhere in its URL or its body. */
  IntStream tasks(TaskIds ids) {
    return ids.within(url + " " + body);
  }
}
