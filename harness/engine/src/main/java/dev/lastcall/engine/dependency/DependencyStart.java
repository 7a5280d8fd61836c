package dev.lastcall.engine.dependency;

import dev.lastcall.engine.fault.EffectType;
import dev.lastcall.engine.fault.MeterWitness;
import dev.lastcall.engine.proxy.Router;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Placeholders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a kind has to start one dependency with. */
public final class DependencyStart {
  final CompletableFuture<Map<String, String>> announced = new CompletableFuture<>();
  final CompletableFuture<RunningDependency> running = new CompletableFuture<>();

  private final String name;
  private final Stage stage;
  private final Set<EffectType> faults;
  private final Dependencies all;

  /** Null unless it is reached through a gate. */
  private final @Nullable Dependency gated;

  private UnaryOperator<Endpoint> throughMeter = server -> server;
  private @Nullable Endpoint entrance;

  DependencyStart(
      String name,
      Stage stage,
      Set<EffectType> faults,
      Dependencies all,
      @Nullable Dependency gated) {
    this.gated = gated;
    this.name = name;
    this.stage = stage;
    this.faults = faults;
    this.all = all;
  }

  public String name() {
    return name;
  }

  /** The names that it answers to because it replaces a Compose service. */
  public List<String> serviceNames() {
    return all.routes.serviceNames(name);
  }

  public Stage stage() {
    return stage;
  }

  /** How its server must be leased, so that the target cannot go round a fault. */
  public Reach reach() {
    return faults.stream().anyMatch(EffectType::onNetwork) ? Reach.BEHIND_PROXY : Reach.DIRECT;
  }

  /** Fills in placeholders. This may wait for other dependencies, so announce this one first. */
  public String fill(String text) {
    return Placeholders.fill(text, placeholder -> all.valueFor(name, placeholder));
  }

  /**
   * A ready server, which may be warm. The spec is made from the scenario's image, or from null.
   */
  public Lease lease(Function<@Nullable String, ServerSpec> spec, @Nullable String image) {
    return stage.lease(spec.apply(image == null ? null : fill(image)), reach());
  }

  /**
   * Counts the bytes on the route, for a {@link MeterWitness}. Call it before {@link #announce}.
   * Toxiproxy counts a connection only when it closes, so the route goes through a second one,
   * whose container's traffic is read.
   */
  public LongSupplier meter() {
    if (!faults.contains(EffectType.SLOWS_NETWORK)) {
      return () -> 0;
    }
    Lease meter = stage.lease(new ToxiproxySpec(), Reach.BEHIND_PROXY);
    throughMeter = server -> new Router(meter).routeTo(server).entrance();
    return meter::bytesSent;
  }

  /**
   * Where its proxy or its gate will listen, or null if it gets neither. A warm proxy gives the
   * same place in each run, so a server that is told this as it starts can stay warm. Call it
   * before {@link #announce}, and not for a server that replaces a Compose service.
   */
  public @Nullable Endpoint fixEntrance() {
    if (reach() == Reach.BEHIND_PROXY) {
      entrance = all.routes.fixedEntrance(name);
    } else if (gated != null) {
      entrance = new Endpoint(all.routes.gate(reach()).host(), all.routes.fixedPort(name));
    }
    return entrance;
  }

  /**
   * Opens the route to a server, which need not have started, and gives its placeholders values.
   *
   * @param placeholders those besides host and port, for a client that reaches it at an endpoint
   * @return that endpoint, which is a proxy if it has a network fault or replaces a Compose service
   */
  public Endpoint announce(Endpoint server, Function<Endpoint, Map<String, String>> placeholders) {
    Endpoint near = throughGate(server);
    Endpoint at =
        reach() == Reach.DIRECT && !all.routes.isService(name)
            ? near
            : all.routes.open(name, server.port(), throughMeter.apply(near), reach(), entrance);
    Map<String, String> values = new HashMap<>(placeholders.apply(at));
    values.putAll(Map.of("host", at.host(), "port", Integer.toString(at.port())));
    announced.complete(values);
    return at;
  }

  private Endpoint throughGate(Endpoint server) {
    if (gated == null) {
      return server;
    }
    Integer port =
        reach() == Reach.DIRECT && entrance != null ? Integer.valueOf(entrance.port()) : null;
    return all.routes
        .gate(reach())
        .route(name, Objects.requireNonNullElse(gated.sqlProduct(), gated.kind()), server, port);
  }

  /** Announces a server whose only other placeholder is an HTTP URL. */
  public Endpoint announce(Endpoint server) {
    return announce(server, at -> Map.of("url", at.url()));
  }
}
