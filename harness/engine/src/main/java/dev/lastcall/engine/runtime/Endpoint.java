package dev.lastcall.engine.runtime;

/** A host and a port. */
public record Endpoint(String host, int port) {

  /** The endpoint as an HTTP URL with no path. */
  public String url() {
    return "http://" + host + ":" + port;
  }
}
