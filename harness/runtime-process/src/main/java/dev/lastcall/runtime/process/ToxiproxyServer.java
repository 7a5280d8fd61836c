package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.Stage;
import java.io.IOException;
import java.net.Proxy;
import java.net.Socket;

/** Toxiproxy as a child process. */
record ToxiproxyServer(Child child, Endpoint api) {

  static ToxiproxyServer start(Resources owner) {
    String program = ToxiproxyProgram.locate(owner).toString();
    int port = Ports.any(owner);
    ProcessBuilder server =
        new ProcessBuilder(program, "-host=" + Ports.LOOPBACK, "-port=" + port, "-proxy-metrics");
    server.environment().put("LOG_LEVEL", "error");
    Child child = owner.add(new Child(server, new LogTail()), Child::kill);
    child.awaitReady("Toxiproxy", () -> accepts(port));
    return new ToxiproxyServer(child, new Endpoint(Ports.LOOPBACK, port));
  }

  /** Each proxy gets a reserved port, so that nothing else takes it while the proxy is down. */
  Stage.Toxiproxy leasedTo(Resources stage) {
    return new Stage.Toxiproxy() {
      @Override
      public Endpoint api() {
        return api;
      }

      @Override
      public String listen() {
        return Ports.LOOPBACK + ":" + Ports.any(stage);
      }

      @Override
      public Endpoint proxy(int port) {
        return new Endpoint(Ports.LOOPBACK, port);
      }
    };
  }

  private static boolean accepts(int port) {
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(Ports.loopback(port), 1000);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
