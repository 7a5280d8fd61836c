package dev.lastcall.engine.proxy;

import java.io.IOException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;

/**
 * Keeps toxiproxy-java, which has no setting for it, from going through the JVM's HTTP proxy. Every
 * other thread gets the answer that it got before.
 */
final class DirectConnections extends ProxySelector {
  static final String THREAD = "lastcall-toxiproxy";

  private final ProxySelector usual;

  private DirectConnections(ProxySelector usual) {
    this.usual = usual;
  }

  static synchronized void install() {
    ProxySelector usual = getDefault();
    if (usual != null && !(usual instanceof DirectConnections)) {
      setDefault(new DirectConnections(usual));
    }
  }

  @Override
  public List<Proxy> select(URI uri) {
    boolean direct = Thread.currentThread().getName().equals(THREAD);
    return direct ? List.of(Proxy.NO_PROXY) : usual.select(uri);
  }

  @Override
  public void connectFailed(URI uri, SocketAddress proxy, IOException cause) {
    usual.connectFailed(uri, proxy, cause);
  }
}
