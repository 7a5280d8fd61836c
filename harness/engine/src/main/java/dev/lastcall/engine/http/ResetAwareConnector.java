package dev.lastcall.engine.http;

import java.io.IOException;
import java.net.SocketException;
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
  private final boolean readsToTheEnd;

  /**
   * With {@code readsToTheEnd}, a write that fails is reported only once all that the target had
   * sent has been read. Jetty would drop the replies, the GOAWAY or the close frame in that.
   */
  ResetAwareConnector(boolean readsToTheEnd) {
    this.readsToTheEnd = readsToTheEnd;
  }

  /** Whether a connection of such a connector was reset. */
  static boolean wasReset(EndPoint any) {
    return any instanceof EndPoint.Wrapper tls ? wasReset(tls.unwrap()) : ((Watched) any).reset;
  }

  @Override
  protected EndPoint newEndPoint(
      SelectableChannel channel, ManagedSelector selector, SelectionKey key) {
    return new Watched((SocketChannel) channel, selector, key);
  }

  private final class Watched extends SocketChannelEndPoint {
    volatile boolean reset;

    Watched(SocketChannel channel, ManagedSelector selector, SelectionKey key) {
      super(channel, selector, key, ResetAwareConnector.this.getScheduler());
    }

    /** Jetty puts this into the exception for each cut request, and no reply is read meanwhile. */
    @Override
    public String toString() {
      return "a connection to the target";
    }

    @Override
    public int fill(ByteBuffer buffer) throws IOException {
      if (isInputShutdown()) {
        return -1;
      }
      int position = BufferUtil.flipToFill(buffer);
      try {
        int filled = getChannel().read(buffer);
        if (filled < 0 && reset && readsToTheEnd) {
          throw new SocketException("Connection reset");
        }
        if (filled < 0) {
          shutdownInput();
        }
        return filled;
      } catch (SocketException e) {
        reset = true;
        throw e;
      } finally {
        BufferUtil.flipToFlush(buffer, position);
      }
    }

    @Override
    public boolean flush(ByteBuffer... buffers) throws IOException {
      try {
        return super.flush(buffers);
      } catch (IOException e) {
        if (!readsToTheEnd || !isOpen()) {
          throw e;
        }
        reset = true;
        for (ByteBuffer buffer : buffers) {
          buffer.position(buffer.limit());
        }
        return true;
      }
    }
  }
}
