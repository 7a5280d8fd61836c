package dev.lastcall.engine.run;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.TargetProcess;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Optional;
import java.util.function.Supplier;

/** An open port. An engine's forwarder accepts a connection even when nothing listens behind it. */
record TcpSign(TargetProcess target, Supplier<String> wrongPort) implements ReadySign {
  /** A forwarder with nothing behind it hangs up long before this. */
  private static final int HELD_MILLIS = 1_000;

  /** Each look into a container starts a program there, beside a target that is starting. */
  private static final int BETWEEN_LOOKS_MILLIS = 200;

  @Override
  public boolean shows() throws InterruptedException {
    if (!target.site().forwarded()) {
      return connects(false);
    }
    Optional<Boolean> inside = target.listensOn(target.site().readyPort());
    if (inside.orElse(true) && connects(inside.isEmpty())) {
      return true;
    }
    Thread.sleep(BETWEEN_LOOKS_MILLIS);
    return false;
  }

  private boolean connects(boolean mustHold) {
    Endpoint to = target.readyEndpoint();
    try (Socket socket = new Socket(java.net.Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(to.host(), to.port()), HELD_MILLIS);
      return !mustHold || holds(socket);
    } catch (IOException refused) {
      return false;
    }
  }

  private static boolean holds(Socket socket) throws IOException {
    socket.setSoTimeout(HELD_MILLIS);
    try {
      return socket.getInputStream().read() >= 0;
    } catch (SocketTimeoutException stillOpen) {
      return true;
    }
  }

  @Override
  public String whyNot() {
    return wrongPort.get();
  }
}
