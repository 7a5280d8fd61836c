package dev.lastcall.gate;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** Passes one port's connections on, unchanged and in order. */
final class Relay implements Closeable {
  private static final int BACKLOG = 4096;
  private static final int CHUNK = 1 << 16;

  private final ServerSocket listener = new ServerSocket();
  private final InetSocketAddress upstream;
  private final Supplier<Conversation> conversations;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();

  private interface Chore {
    void run() throws IOException, InterruptedException;
  }

  Relay(InetSocketAddress address, InetSocketAddress upstream, Supplier<Conversation> conversations)
      throws IOException {
    this.upstream = upstream;
    this.conversations = conversations;
    listener.setReuseAddress(true);
    listener.bind(address, BACKLOG);
    start(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  private void accept() throws IOException {
    while (!listener.isClosed()) {
      Socket client = listener.accept();
      open.add(client);
      start(() -> serve(client));
    }
  }

  /** The dependency's name is looked up for each connection, so it need not exist at first. */
  private void serve(Socket client) throws IOException, InterruptedException {
    try (client;
        Socket server = new Socket(upstream.getHostString(), upstream.getPort())) {
      open.add(server);
      try {
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        Conversation talk = conversations.get();
        CountDownLatch calls = new CountDownLatch(1);
        start(
            () -> {
              try {
                passCalls(client, server, talk);
              } finally {
                calls.countDown();
              }
            });
        passReplies(server, client, talk);
        calls.await();
      } finally {
        open.remove(server);
      }
    } finally {
      open.remove(client);
    }
  }

  /** What a target wrote before it died still reaches the dependency, as it would in a network. */
  private static void passCalls(Socket client, Socket server, Conversation talk)
      throws IOException, InterruptedException {
    byte[] buffer = new byte[CHUNK];
    try {
      for (int length; (length = client.getInputStream().read(buffer)) >= 0; ) {
        if (!talk.call(Arrays.copyOf(buffer, length))) {
          return;
        }
        server.getOutputStream().write(buffer, 0, length);
      }
    } finally {
      talk.hungUp();
      server.shutdownOutput();
    }
  }

  private static void passReplies(Socket server, Socket client, Conversation talk)
      throws IOException, InterruptedException {
    byte[] buffer = new byte[CHUNK];
    boolean heard = true;
    try {
      for (int length; (length = server.getInputStream().read(buffer)) >= 0; ) {
        talk.reply(Arrays.copyOf(buffer, length));
        heard = heard && deliver(client, buffer, length);
      }
    } catch (IOException reset) {
      client.setSoLinger(true, 0);
      client.close();
      return;
    } finally {
      talk.ended();
    }
    if (heard) {
      client.shutdownOutput();
    }
  }

  /** A target that is gone must not cost the call of its that is still held. */
  private static boolean deliver(Socket client, byte[] buffer, int length) {
    try {
      client.getOutputStream().write(buffer, 0, length);
      return true;
    } catch (IOException gone) {
      return false;
    }
  }

  private static void start(Chore chore) {
    Thread thread =
        new Thread(
            () -> {
              try {
                chore.run();
              } catch (IOException | InterruptedException ended) {
                // One side has gone, and the other learns that as its socket closes.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : open) {
      socket.close();
    }
  }
}
