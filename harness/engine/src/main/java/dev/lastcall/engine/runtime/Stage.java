package dev.lastcall.engine.runtime;

import dev.lastcall.engine.dependency.image.ImageKind;
import dev.lastcall.engine.dependency.image.ImageSpec;
import dev.lastcall.engine.dependency.postgres.PostgresSpec;
import dev.lastcall.engine.dependency.wiremock.WireMockSpec;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Target;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The servers and the target of one run. No other open stage has a server that this one has leased.
 * It may be warm, with an earlier run's data, which is for the engine to reset. Servers may be
 * leased from several threads at once.
 */
public interface Stage extends AutoCloseable {

  /** A server that is ready for use. */
  Lease lease(ServerSpec spec, Reach reach);

  /**
   * The inside address of a server that is yet to start, so that any server's environment can hold
   * it, its own included. A proxy can take it as its upstream at once.
   */
  Reservation reserve(int port, Reach reach);

  /** A new server at a reserved address, ready for use. It is never kept warm. */
  Lease lease(ServerSpec spec, Reservation reservation);

  /** Makes the caller's container reachable until the stage closes. */
  Address attach(Dependency.Running container, Reach reach);

  /** Prepares the target without starting it. */
  TargetProcess target(Target target, boolean separateReadyPort);

  /** Kills the target and what it started, and gives the servers back. */
  @Override
  void close();

  /** Where a server will be, and who will reach it there. */
  record Reservation(Endpoint inside, Reach reach) {}

  // All that follows adapts the callers that do not lease by spec yet, and goes with the last.

  String POSTGRES_USER = PostgresSpec.USER;

  default Postgres postgres(@Nullable String image) {
    Lease server = lease(new PostgresSpec(image), Reach.DIRECT);
    return new Postgres(server.address(), server.password());
  }

  default Address wireMock(@Nullable String image) {
    return lease(new WireMockSpec(image), Reach.DIRECT).address();
  }

  default Toxiproxy toxiproxy() {
    return new Toxiproxy(lease(new ToxiproxySpec(), Reach.DIRECT));
  }

  default Meter meter() {
    Toxiproxy proxy = toxiproxy();
    return new Meter(proxy, proxy.server()::bytesSent);
  }

  default Address start(ImageKind.Image image) {
    return lease(new ImageSpec(image), Reach.DIRECT).address();
  }

  default Address attach(Dependency.Running container) {
    return attach(container, Reach.DIRECT);
  }

  record Postgres(Address address, String password) {}

  record Meter(Toxiproxy server, LongSupplier bytesSent) {}

  record Toxiproxy(Lease server) {
    public Endpoint api() {
      return server.address().outside();
    }

    public String listen() {
      return server.spareListener().authority();
    }

    public Endpoint proxy(int port) {
      return new Endpoint(server.address().inside().host(), port);
    }
  }
}
