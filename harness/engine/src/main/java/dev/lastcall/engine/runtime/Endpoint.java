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

  /** Whether a GET of the path gives 200. A published port accepts connections long before. */
  public boolean answers(String path) {
    try {
      var call =
          (HttpURLConnection) URI.create(url() + path).toURL().openConnection(Proxy.NO_PROXY);
      call.setConnectTimeout(2000);
      call.setReadTimeout(2000);
      call.setInstanceFollowRedirects(false);
      try {
        return call.getResponseCode() == HttpURLConnection.HTTP_OK;
      } finally {
        call.disconnect();
      }
    } catch (IOException e) {
      return false;
    }
  }
}
