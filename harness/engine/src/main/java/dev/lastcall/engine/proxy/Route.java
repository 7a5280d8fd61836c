package dev.lastcall.engine.proxy;

import dev.lastcall.engine.runtime.Endpoint;
import eu.rekawek.toxiproxy.Proxy;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The target's way to a dependency: one of Toxiproxy's proxies for each of its ports. */
public final class Route {
  private static final Pattern COUNTER =
      Pattern.compile("toxiproxy_proxy_(received|sent)_bytes_total\\{(.*)} (\\S+)");

  final ToxiproxyApi api;
  final List<Proxy> proxies;
  private final String host;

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

  private Route(ToxiproxyApi api, String host, Stream<Proxy> proxies) {
    this.host = host;
    this.api = api;
    this.proxies = proxies.toList();
  }

  /** Opens a proxy for each listener, to its upstream. */
  static Route open(ToxiproxyApi api, String host, Map<Endpoint, Endpoint> upstreams) {
    return new Route(
        api,
        host,
        upstreams.entrySet().stream()
            .map(it -> proxy(api, it.getKey().authority(), it.getValue().authority())));
  }

  private static Proxy proxy(ToxiproxyApi api, String listen, String upstream) {
    // Counters outlive their proxy, so a name is never used twice.
    return api.call(() -> api.client.createProxy(UUID.randomUUID().toString(), listen, upstream));
  }

  /** This route and another of the same server, as one. */
  public Route and(Route other) {
    return new Route(api, host, Stream.concat(proxies.stream(), other.proxies.stream()));
  }

  /** A closed route for the same ports, which can be opened while this one is closed. */
  Route twin() {
    return new Route(api, host, proxies.stream().map(this::twin));
  }

  private Proxy twin(Proxy proxy) {
    // The client makes only open proxies, so this one begins on any free port.
    Proxy twin = proxy(api, proxy.getListen().replaceFirst("\\d+$", "0"), proxy.getUpstream());
    api.run(twin::disable);
    api.run(() -> twin.setListen(proxy.getListen()));
    return twin;
  }

  void enable() throws IOException {
    for (Proxy proxy : proxies) {
      proxy.enable();
    }
  }

  void disable() throws IOException {
    for (Proxy proxy : proxies) {
      proxy.disable();
    }
  }

  public Traffic traffic() {
    String metrics = api.call(() -> api.http.getPlain("/metrics"));
    Map<String, Long> bytes = new HashMap<>();
    Predicate<String> own = line -> proxies.stream().anyMatch(it -> line.contains(it.getName()));
    for (String line : metrics.lines().filter(own).toList()) {
      Matcher counter = COUNTER.matcher(line);
      if (counter.matches()) {
        bytes.merge(counter.group(1), (long) Double.parseDouble(counter.group(3)), Long::sum);
      }
    }
    return new Traffic(
        !bytes.isEmpty(), bytes.getOrDefault("received", 0L), bytes.getOrDefault("sent", 0L));
  }

  /** Where the target reaches its first port. */
  public Endpoint entrance() {
    return new Endpoint(host, Integer.parseInt(proxies.get(0).getListen().replaceFirst(".*:", "")));
  }
}
