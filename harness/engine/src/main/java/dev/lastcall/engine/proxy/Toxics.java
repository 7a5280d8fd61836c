package dev.lastcall.engine.proxy;

import static eu.rekawek.toxiproxy.model.ToxicDirection.DOWNSTREAM;
import static eu.rekawek.toxiproxy.model.ToxicDirection.UPSTREAM;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.lastcall.scenario.Words;
import eu.rekawek.toxiproxy.HttpClient;
import eu.rekawek.toxiproxy.Proxy;
import eu.rekawek.toxiproxy.model.Toxic;
import eu.rekawek.toxiproxy.model.ToxicDirection;
import eu.rekawek.toxiproxy.model.toxic.Bandwidth;
import eu.rekawek.toxiproxy.model.toxic.Latency;
import eu.rekawek.toxiproxy.model.toxic.Timeout;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one route's toxics in step with the faults on it. */
public final class Toxics {
  /** A rate in KB/s that limits nothing. At 0, Toxiproxy would pass nothing. */
  public static final long UNLIMITED = 1_000_000_000;

  private final Route route;
  private final List<Latency> latencies = new ArrayList<>();
  private final List<Bandwidth> bandwidths = new ArrayList<>();
  private final Deque<Toxic> blackholes = new ArrayDeque<>();
  private final Deque<Toxic> resets = new ArrayDeque<>();
  private State current = new State(0, 0, UNLIMITED, false, false, false);
  private @Nullable Route decoy;

  /** All faults on a route at once, in Toxiproxy's units: milliseconds and whole KB/s. */
  public record State(
      long latency, long jitter, long rate, boolean blackhole, boolean reset, boolean down) {}

  /**
   * Adds the slowing toxics, idle, since adding one later would release what another holds back.
   * The latency toxic's buffer also lets Toxiproxy read to the end of a connection that it has
   * reset, without which it never counts the bytes.
   */
  public Toxics(Route route) {
    this.route = route;
    for (Proxy proxy : route.proxies) {
      for (ToxicDirection way : List.of(UPSTREAM, DOWNSTREAM)) {
        bandwidths.add(route.api.call(() -> bandwidth(proxy, way)));
      }
      route.api.run(() -> proxy.toxics().latency("latency-up", UPSTREAM, 0));
      Latency latency = route.api.call(() -> proxy.toxics().latency("latency", DOWNSTREAM, 0));
      // The first change is slow.
      route.api.run(() -> latency.setLatency(0));
      latencies.add(latency);
    }
  }

  public synchronized void become(State next) {
    State last = current;
    Route holder = last.down && !next.down ? decoy : null;
    route.api.run(() -> change(last, next, holder));
    decoy = next.down ? decoy : null;
    current = next;
  }

  private void change(State last, State next, @Nullable Route holdsPort) throws IOException {
    if (next.down && !last.down) {
      route.disable();
    }
    // What begins comes before what ends, so that nothing slips between two faults.
    for (ToxicDirection way : List.of(UPSTREAM, DOWNSTREAM)) {
      for (Proxy proxy : route.proxies) {
        if (next.blackhole && !last.blackhole) {
          blackholes.push(timeout(proxy, way, 0));
        }
        if (next.reset && !last.reset) {
          resets.push(proxy.toxics().resetPeer("reset-" + way, way, 0));
        }
      }
    }
    for (Latency latency : latencies) {
      if (next.jitter != last.jitter) {
        latency.setJitter(next.jitter);
      }
      if (next.latency != last.latency) {
        latency.setLatency(next.latency);
      }
    }
    if (next.rate != last.rate) {
      for (Bandwidth bandwidth : bandwidths) {
        bandwidth.setRate(next.rate);
      }
    }
    // Replies are freed first, so that a request that gets through also gets its reply.
    while (!next.reset && !resets.isEmpty()) {
      resets.pop().remove();
    }
    while (!next.blackhole && !blackholes.isEmpty()) {
      blackholes.pop().remove();
    }
    if (holdsPort != null) {
      holdsPort.disable();
    }
    if (last.down && !next.down) {
      route.enable();
    }
  }

  /** A closed route for the same port that hangs up on every connection and passes nothing on. */
  public Route newDecoy() {
    Route twin = route.twin();
    for (ToxicDirection way : ToxicDirection.values()) {
      twin.proxies.forEach(proxy -> route.api.run(() -> timeout(proxy, way, 1)));
    }
    return twin;
  }

  /** Lets the decoy have the port, if the route is down and no other decoy has it. */
  public synchronized void openDecoy(Route twin) {
    if (current.down && decoy == null) {
      route.api.run(twin::enable);
      decoy = twin;
    }
  }

  public synchronized void closeDecoy(Route twin) {
    if (twin.equals(decoy)) {
      route.api.run(twin::disable);
      decoy = null;
    }
  }

  private Bandwidth bandwidth(Proxy proxy, ToxicDirection way) throws IOException {
    return add(proxy, Bandwidth::new, "bandwidth", way, Map.of("rate", UNLIMITED));
  }

  private Timeout timeout(Proxy proxy, ToxicDirection way, long millis) throws IOException {
    return add(proxy, Timeout::new, "timeout", way, Map.of("timeout", millis));
  }

  private interface FromJson<T> {
    T read(HttpClient http, String path, JsonObject toxic);
  }

  /**
   * The client spells a type in the JVM's locale, and in Turkish these two lose the dot on the i.
   */
  private <T> T add(
      Proxy proxy, FromJson<T> toxic, String type, ToxicDirection way, Map<String, Long> attributes)
      throws IOException {
    String toxics = "/proxies/" + proxy.getName() + "/toxics";
    String name = type + "-" + way;
    var body =
        Map.of("name", name, "type", type, "stream", Words.of(way), "attributes", attributes);
    HttpClient http = route.api.http;
    return toxic.read(
        http,
        toxics + "/" + name,
        http.post(toxics, new Gson().toJsonTree(body).getAsJsonObject()));
  }
}
