package dev.lastcall.engine.proxy;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.SetupException;
import eu.rekawek.toxiproxy.Proxy;

/** A Toxiproxy server, with no proxies but one run's. */
public final class Router implements AutoCloseable {
  private final Stage.Toxiproxy server;
  private final ToxiproxyApi api;

  public Router(Stage.Toxiproxy server) {
    this.server = server;
    api = new ToxiproxyApi(server.api(), ToxiproxyApi.DEADLINE);
    deleteProxies();
  }

  public Route routeTo(Endpoint upstream) {
    return new Route(api, server.listen(), upstream.host() + ":" + upstream.port());
  }

  /** Where the target reaches a route. */
  public Endpoint entrance(Route route) {
    return server.proxy(route.port());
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
