package dev.lastcall.engine.proxy;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.scenario.SetupException;
import eu.rekawek.toxiproxy.Proxy;
import java.util.LinkedHashMap;
import java.util.Map;

/** A Toxiproxy server, with no proxies but one run's. */
public final class Router implements AutoCloseable {
  private final Lease server;
  private final ToxiproxyApi api;

  public Router(Lease server) {
    this.server = server;
    api = new ToxiproxyApi(server.address().outside(), ToxiproxyApi.DEADLINE);
    deleteProxies();
  }

  public Route routeTo(Endpoint upstream) {
    return Route.open(api, host(), Map.of(server.spareListener(), upstream));
  }

  /** The name by which the target reaches it. */
  public String host() {
    return server.address().inside().host();
  }

  /** A route on these very ports, for a server that the target knows as this host. */
  public Route routeTo(String host, Map<Integer, Endpoint> upstreams) {
    Map<Endpoint, Endpoint> listeners = new LinkedHashMap<>();
    upstreams.forEach((port, upstream) -> listeners.put(new Endpoint("0.0.0.0", port), upstream));
    // Toxiproxy's own port is taken.
    listeners.remove(new Endpoint("0.0.0.0", server.address().inside().port()));
    return Route.open(api, host, listeners);
  }

  public void requireAlive() {
    api.run(api.client::version);
  }

  @Override
  public void close() {
    try {
      deleteProxies();
    } catch (SetupException e) {
      // If Toxiproxy lives, its next run deletes them.
    }
  }

  private void deleteProxies() {
    // Two calls, so that an abandoned listing cannot go on to delete the next run's proxies.
    for (Proxy proxy : api.call(api.client::getProxies)) {
      api.run(proxy::delete);
    }
  }
}
