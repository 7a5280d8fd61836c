package dev.lastcall.engine.dependency;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;

/**
 * A target that lends its place on the network: a caller names a host and a port, is told whether
 * they could be reached, and is then joined to them.
 */
public final class Tunnel {
  private Tunnel() {}

  public static void main(String[] args) throws IOException {
    var server = new ServerSocket(Integer.parseInt(args[1]), 500, InetAddress.getByName(args[0]));
    while (true) {
      Socket caller = server.accept();
      new Thread(() -> join(caller)).start();
    }
  }

  private static void join(Socket caller) {
    try {
      var request = new DataInputStream(caller.getInputStream());
      var server = new Socket(Proxy.NO_PROXY);
      server.connect(new InetSocketAddress(request.readUTF(), request.readInt()));
      caller.getOutputStream().write('+');
      new Thread(() -> pump(server, caller)).start();
      pump(caller, server);
    } catch (IOException refused) {
      pump(new Socket(), caller);
    }
  }

  private static void pump(Socket from, Socket to) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException closed) {
      // Closing both ends passes it on.
    }
  }
}
