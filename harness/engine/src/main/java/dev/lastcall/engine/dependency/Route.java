package dev.lastcall.engine.dependency;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.scenario.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of Toxiproxy's proxies: the target's way to a dependency. */
public final class Route {
  private static final Pattern COUNTER =
      Pattern.compile("toxiproxy_proxy_(received|sent)_bytes_total\\{(.*)} (\\S+)");

  private final AdminApi api;
  private final String name;
  private final String listen;
  private final String upstream;

  /**
   * What Toxiproxy has counted, both ways. It counts a connection only once it has closed.
   *
   * @param used whether any connection has closed, even one that carried nothing
   */
  public record Traffic(boolean used, long received, long sent) {
    /** The bytes that went into the proxy and never came out. */
    public long swallowed() {
      return received - sent;
    }
  }

  /** What a toxic acts on: requests go upstream, and replies downstream. */
  public enum Direction {
    UPSTREAM,
    DOWNSTREAM
  }

  Route(AdminApi api, String listen, String upstream, boolean open) {
    this.api = api;
    this.upstream = upstream;
    // Counters outlive their proxy, so a name is never used twice.
    name = UUID.randomUUID().toString();
    var proxy = Map.of("name", name, "listen", listen, "upstream", upstream, "enabled", open);
    this.listen = api.post("/proxies", proxy, JsonNode.class).path("listen").asText();
  }

  /** A closed route for the same port, which can be opened while this one is closed. */
  public Route twin() {
    return new Route(api, listen, upstream, false);
  }

  /** Closing cuts every connection and refuses new ones. Opening listens on the same port again. */
  public void setOpen(boolean open) {
    api.post(path(), Map.of("enabled", open));
  }

  /** Adds a toxic after the others. There is one of each type in each direction. */
  public void add(String type, Direction direction, boolean on, Map<String, Long> attributes) {
    api.post(
        path() + "/toxics",
        Map.of(
            "type",
            type,
            "stream",
            Words.of(direction),
            "toxicity",
            on ? 1 : 0,
            "attributes",
            attributes));
  }

  public void update(String type, Direction direction, boolean on, Map<String, Long> attributes) {
    api.post(path(type, direction), Map.of("toxicity", on ? 1 : 0, "attributes", attributes));
  }

  public void remove(String type, Direction direction) {
    api.delete(path(type, direction));
  }

  public Traffic traffic() {
    Map<String, Long> bytes = new HashMap<>();
    for (String line : api.text("/metrics").lines().filter(all -> all.contains(name)).toList()) {
      Matcher counter = COUNTER.matcher(line);
      if (counter.matches()) {
        bytes.merge(counter.group(1), (long) Double.parseDouble(counter.group(3)), Long::sum);
      }
    }
    return new Traffic(
        !bytes.isEmpty(), bytes.getOrDefault("received", 0L), bytes.getOrDefault("sent", 0L));
  }

  int port() {
    return Integer.parseInt(listen.substring(listen.lastIndexOf(':') + 1));
  }

  void delete() {
    api.delete(path());
  }

  private String path() {
    return "/proxies/" + name;
  }

  private String path(String type, Direction direction) {
    return path() + "/toxics/" + type + "_" + Words.of(direction);
  }
}
