package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Target;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The servers and the target of one run. Each call leases a server that no other open stage has. A
 * leased server may be warm, with an earlier run's data, which is for the engine to reset. Servers
 * may be leased from several threads at once.
 */
public interface Stage extends AutoCloseable {

  /** The superuser of every PostgreSQL server, and the name of its first database. */
  String POSTGRES_USER = "postgres";

  /** A PostgreSQL server, ready for connections. */
  Postgres postgres(@Nullable String image);

  /** A WireMock server with asynchronous responses and an uncapped journal. */
  Address wireMock(@Nullable String image);

  /** A Toxiproxy server with proxy metrics on. */
  Toxiproxy toxiproxy();

  /** Another Toxiproxy server, whose network traffic can be read. */
  Meter meter();

  /** Starts an image, and waits until its port is open. */
  Address start(Dependency.Image image);

  /** Makes the caller's container reachable until the stage closes. */
  Address attach(Dependency.Running container);

  /** Prepares the target without starting it. */
  TargetProcess target(Target target, boolean separateReadyPort);

  /** Kills the target and what it started, and gives the servers back. */
  @Override
  void close();

  /** A PostgreSQL server and its superuser's password. */
  record Postgres(Address address, String password) {}

  /**
   * Toxiproxy counts a connection only when it closes. So a route whose open connections must be
   * seen goes through a server of its own, whose API is then left alone.
   *
   * @param bytesSent the payload that has left the server; a reading can take a second
   */
  record Meter(Toxiproxy server, LongSupplier bytesSent) {}

  /** A Toxiproxy server. */
  interface Toxiproxy {
    /** Its API, as the harness reaches it. */
    Endpoint api();

    /** What a new proxy should listen on, as "host:port"; the port may be 0. */
    String listen();

    /** Where the target reaches a proxy that listens on this port. */
    Endpoint proxy(int port);
  }
}
