package dev.lastcall.engine.dependency;

import static dev.lastcall.engine.dependency.SideBySide.await;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.compose.ComposeStack;
import dev.lastcall.engine.hold.Gate;
import dev.lastcall.engine.hold.GateSpec;
import dev.lastcall.engine.proxy.Route;
import dev.lastcall.engine.proxy.Router;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The proxies and gates that stand between the target and its dependencies. */
final class Routes implements AutoCloseable {
  /** Below a proxy's spare ports. */
  private static final int FIRST_FIXED_PORT = 9100;

  private final Map<String, Route> routes = new ConcurrentHashMap<>();
  private final CompletableFuture<Router> router = new CompletableFuture<>();
  private final Map<Reach, Gate> gates = new ConcurrentHashMap<>();
  private final Stage stage;
  private final List<String> names;
  private final Optional<ComposeStack> compose;

  Routes(Stage stage, List<String> names, Optional<ComposeStack> compose) {
    this.stage = stage;
    this.names = names;
    this.compose = compose;
  }

  /** The step that starts Toxiproxy. A route that needs it waits until then. */
  Callable<Object> routerStart() {
    return SideBySide.step(
        router, () -> new Router(stage.lease(new ToxiproxySpec(), Reach.DIRECT)));
  }

  /** The names of the Compose service that has this one, even if the scenario replaces it. */
  List<String> serviceNames(String name) {
    return compose.map(stack -> stack.namesOf(name)).orElse(List.of());
  }

  boolean isService(String name) {
    return !serviceNames(name).isEmpty();
  }

  Endpoint fixedEntrance(String name) {
    return new Endpoint(await(router).host(), fixedPort(name));
  }

  int fixedPort(String name) {
    return FIRST_FIXED_PORT + names.indexOf(name);
  }

  /** The gate that shares a network with the servers of this reach. It starts on first use. */
  Gate gate(Reach reach) {
    return gates.computeIfAbsent(reach, any -> new Gate(stage.lease(new GateSpec(), reach)));
  }

  List<Gate> gates() {
    return List.copyOf(gates.values());
  }

  /** The port is the server's own, at which a Compose service is known. */
  Endpoint open(
      String name, int port, Endpoint upstream, Reach reach, @Nullable Endpoint entrance) {
    if (isService(name)) {
      add(name, compose.orElseThrow().standIn(name, port, upstream, reach));
    } else if (entrance == null) {
      add(name, await(router).routeTo(upstream));
    } else {
      add(name, await(router).routeTo(entrance.host(), Map.of(entrance.port(), upstream)));
    }
    return to(name).entrance();
  }

  void add(String name, Route route) {
    routes.put(name, route);
  }

  Route to(String name) {
    return requireNonNull(routes.get(name), name);
  }

  Map<String, Route> byName() {
    return Collections.unmodifiableMap(routes);
  }

  Map<String, Runnable> healthChecks() {
    Map<String, Runnable> checks = new LinkedHashMap<>();
    List<Router> proxies = new ArrayList<>(compose.map(ComposeStack::routers).orElse(List.of()));
    startedRouter().ifPresent(proxies::add);
    if (!proxies.isEmpty()) {
      checks.put("Toxiproxy", () -> proxies.forEach(Router::requireAlive));
    }
    if (!gates.isEmpty()) {
      checks.put("the gate", () -> gates.values().forEach(Gate::requireAlive));
    }
    return checks;
  }

  @Override
  public void close() {
    startedRouter().ifPresent(Router::close);
    gates.values().forEach(Gate::close);
  }

  private Optional<Router> startedRouter() {
    return Optional.ofNullable(router.exceptionally(failure -> null).getNow(null));
  }
}
