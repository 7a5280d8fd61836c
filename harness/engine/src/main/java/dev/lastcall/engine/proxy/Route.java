package dev.lastcall.engine.proxy;

import dev.lastcall.engine.runtime.Endpoint;
import eu.rekawek.toxiproxy.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of Toxiproxy's proxies: the target's way to a dependency. */
public final class Route {
  private static final Pattern COUNTER =
      Pattern.compile("toxiproxy_proxy_(received|sent)_bytes_total\\{(.*)} (\\S+)");

  final ToxiproxyApi api;
  final Proxy proxy;
  private final String host;

  // Counters outlive their proxy, so a name is never used twice.
  private final String name = UUID.randomUUID().toString();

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

  Route(ToxiproxyApi api, String host, String listen, String upstream) {
    this.host = host;
    this.api = api;
    proxy = api.call(() -> api.client.createProxy(name, listen, upstream));
  }

  /** A closed route for the same port, which can be opened while this one is closed. */
  Route twin() {
    // The client makes only open proxies, so this one begins on any free port.
    var twin =
        new Route(api, host, proxy.getListen().replaceFirst("\\d+$", "0"), proxy.getUpstream());
    api.run(twin.proxy::disable);
    api.run(() -> twin.proxy.setListen(proxy.getListen()));
    return twin;
  }

  public Traffic traffic() {
    String metrics = api.call(() -> api.http.getPlain("/metrics"));
    Map<String, Long> bytes = new HashMap<>();
    for (String line : metrics.lines().filter(all -> all.contains(name)).toList()) {
      Matcher counter = COUNTER.matcher(line);
      if (counter.matches()) {
        bytes.merge(counter.group(1), (long) Double.parseDouble(counter.group(3)), Long::sum);
      }
    }
    return new Traffic(
        !bytes.isEmpty(), bytes.getOrDefault("received", 0L), bytes.getOrDefault("sent", 0L));
  }

  /** Where the target reaches it. */
  public Endpoint entrance() {
    return new Endpoint(host, Integer.parseInt(proxy.getListen().replaceFirst(".*:", "")));
  }
}
