package dev.lastcall.runtime.container;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/** A socket in front of the real engine's, which can fall silent. */
final class Relay implements AutoCloseable {
  private final Resources channels = new Resources();
  private final Path socket;
  private volatile boolean silent;

  Relay(Path socket, Path engine) throws IOException {
    this.socket = socket;
    ServerSocketChannel server =
        keep(
            ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(socket)));
    var unused =
        Waiting.inBackground(
            "relay",
            () -> {
              while (server.isOpen()) {
                SocketChannel client = keep(server.accept());
                SocketChannel upstream =
                    keep(SocketChannel.open(UnixDomainSocketAddress.of(engine)));
                pass(client, upstream);
                pass(upstream, client);
              }
              return true;
            });
  }

  URI host() {
    return URI.create("unix://" + socket);
  }

  void fallSilent() {
    silent = true;
  }

  @Override
  public void close() {
    channels.close();
  }

  private void pass(SocketChannel from, SocketChannel to) {
    var unused =
        Waiting.inBackground(
            "relay",
            () -> {
              ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
              while (from.read(buffer.clear()) >= 0 && !silent) {
                to.write(buffer.flip());
              }
              return silent ? to : to.shutdownOutput();
            });
  }

  private <T extends Channel> T keep(T channel) {
    return channels.add(
        channel,
        open -> {
          try {
            open.close();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
