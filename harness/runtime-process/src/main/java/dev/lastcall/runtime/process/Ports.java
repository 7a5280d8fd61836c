package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Reserves TCP ports for programs that bind them later. The reservation is a UDP socket on the next
 * port: every Lastcall on the machine sees it, and it ends with its process.
 */
final class Ports {
  static final String LOOPBACK = "127.0.0.1";

  // Below the ports that systems give to outgoing connections and to servers that ask for any.
  private static final int FIRST = 20_000;
  private static final int LAST = 30_000;

  static int any(Resources owner) {
    return ThreadLocalRandom.current()
        .ints(1000, FIRST / 2, LAST / 2)
        .map(half -> half * 2)
        .filter(port -> reserve(port, owner))
        .findFirst()
        .orElseThrow(
            () -> new SetupException("No port is free between " + FIRST + " and " + LAST + "."));
  }

  static int fixed(int port, String key, String placeholder, Resources owner) {
    if (!reserve(port, owner)) {
      throw new SetupException(
          String.format(
              "Port %s is in use or not allowed on this machine. Free it, or remove %s and let the"
                  + " target listen on %s.",
              port, key, placeholder));
    }
    return port;
  }

  static Address address(int port) {
    Endpoint endpoint = new Endpoint(LOOPBACK, port);
    return new Address(endpoint, endpoint);
  }

  @SuppressWarnings("AddressSelection") // A literal, which is the same whatever IPv6 prefers.
  static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(LOOPBACK, port);
  }

  private static boolean reserve(int port, Resources owner) {
    try {
      // Some systems let an address be bound while a server has all addresses, so try both.
      for (String host : List.of(LOOPBACK, "0.0.0.0")) {
        try (Socket trial = new Socket()) {
          trial.setReuseAddress(true);
          trial.bind(new InetSocketAddress(host, port));
        }
      }
      owner.add(new DatagramSocket(loopback(port % 65_535 + 1)), DatagramSocket::close);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
