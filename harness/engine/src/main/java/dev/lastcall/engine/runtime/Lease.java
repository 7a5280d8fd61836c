package dev.lastcall.engine.runtime;

/** A running server, which is one stage's until that closes. */
public interface Lease {

  Address address();

  /** Where the harness reaches another port that its container exposes. */
  default Endpoint published(int port) {
    throw new UnsupportedOperationException("Only a container has further ports");
  }

  /** The password that the server was started with, if its spec takes one. */
  String password();

  /** Whether its port is open. */
  boolean listens();

  /**
   * A host and a port that the server can listen on, for a new proxy. Nothing else takes the port
   * while the proxy is down. Others reach it on the server's inside host.
   */
  Endpoint spareListener();

  /** The payload that has left the server. A reading can take a second. Only containers tell. */
  long bytesSent();
}
