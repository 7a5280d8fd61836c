package dev.lastcall.engine.dependency;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Stage;

/** Toxiproxy, with no proxies but one run's. */
final class Router {
  private final Stage.Toxiproxy server;
  private final AdminApi api;

  Router(Stage.Toxiproxy server) {
    this.server = server;
    api = new AdminApi("Toxiproxy", server.api().url());
    api.get("/proxies").forEach(proxy -> api.delete("/proxies/" + proxy.path("name").asText()));
  }

  Route routeTo(Endpoint upstream) {
    return new Route(api, server.listen(), upstream.host() + ":" + upstream.port(), true);
  }

  /** Where the target reaches a route. */
  Endpoint entrance(Route route) {
    return server.proxy(route.port());
  }

  void requireAlive() {
    api.text("/version");
  }
}
