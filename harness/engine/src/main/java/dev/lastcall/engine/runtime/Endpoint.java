package dev.lastcall.engine.runtime;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;

/** A host and a port. */
public record Endpoint(String host, int port) {

  /** The endpoint as "host:port". */
  public String authority() {
    return host + ":" + port;
  }

  /** The endpoint as an HTTP URL with no path. */
  public String url() {
    return "http://" + authority();
  }

  /** A request, not yet sent, that takes no proxy and follows no redirect. */
  public HttpURLConnection request(String path, int timeoutMillis) throws IOException {
    var call = (HttpURLConnection) URI.create(url() + path).toURL().openConnection(Proxy.NO_PROXY);
    call.setConnectTimeout(timeoutMillis);
    call.setReadTimeout(timeoutMillis);
    call.setInstanceFollowRedirects(false);
    return call;
  }

  /** Whether a GET of the path gives 200. A published port accepts connections long before. */
  public boolean answers(String path) {
    try {
      HttpURLConnection call = request(path, 2000);
      try {
        return call.getResponseCode() == HttpURLConnection.HTTP_OK;
      } finally {
        call.disconnect();
      }
    } catch (IOException e) {
      return false;
    }
  }

  /** Written out, since Java takes milliseconds to link its own, which makes a first task late. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Endpoint that && port == that.port && host.equals(that.host);
  }

  @Override
  public int hashCode() {
    return 31 * host.hashCode() + port;
  }
}
