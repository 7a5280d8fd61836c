package dev.lastcall.engine.dependency;

import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;

/** A container of which Lastcall knows only a port. */
record OtherServer(String name, Address address) implements Server {

  @Override
  public void requireAlive() {
    try (var socket = new Socket(Proxy.NO_PROXY)) {
      Endpoint at = address.outside();
      socket.connect(new InetSocketAddress(at.host(), at.port()), 10_000);
    } catch (IOException e) {
      throw Server.lost(Server.title(name), e);
    }
  }
}
