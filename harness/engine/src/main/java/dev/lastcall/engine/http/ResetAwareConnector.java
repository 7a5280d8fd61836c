package dev.lastcall.engine.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.util.BufferUtil;

/**
 * Lets a reset reach the request that it cuts. Jetty reports it as an orderly end of the stream,
 * and the difference tells whether the target had read the request.
 */
final class ResetAwareConnector extends ClientConnector {

  @Override
  protected EndPoint newEndPoint(
      SelectableChannel channel, ManagedSelector selector, SelectionKey key) {
    return new SocketChannelEndPoint((SocketChannel) channel, selector, key, getScheduler()) {
      @Override
      public int fill(ByteBuffer buffer) throws IOException {
        if (isInputShutdown()) {
          return -1;
        }
        int position = BufferUtil.flipToFill(buffer);
        try {
          int filled = getChannel().read(buffer);
          if (filled < 0) {
            shutdownInput();
          }
          return filled;
        } finally {
          BufferUtil.flipToFlush(buffer, position);
        }
      }
    };
  }
}
