package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.WarmUpBatch;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Submit;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** A warm-up against canned replies, for a protocol for which the JDK has no server. */
final class Rehearsal {
  private static final int BATCH = 50;

  /** The server's side of one connection. */
  interface Script {
    void play(DataInputStream in, DataOutputStream out) throws IOException;
  }

  private Rehearsal() {}

  static void perform(TransportKind kind, Submit submit, int tasks, Script script)
      throws IOException, InterruptedException {
    WarmUpBatch batch = WarmUpBatch.of(submit, BATCH);
    ExecutorService threads = Executors.newCachedThreadPool();
    try (ServerSocket server = new ServerSocket(0, BATCH * 2, InetAddress.getLoopbackAddress());
        Transport transport = kind.open(batch.workload(), Wiring.NONE)) {
      threads.execute(() -> serve(server, script, threads));
      Endpoint to = new Endpoint(server.getInetAddress().getHostAddress(), server.getLocalPort());
      batch.send(transport, to, tasks);
    } finally {
      threads.shutdown();
    }
  }

  /** Takes one connection, and leaves the next to another thread. */
  private static void serve(ServerSocket server, Script script, ExecutorService threads) {
    try (Socket socket = server.accept()) {
      threads.execute(() -> serve(server, script, threads));
      socket.setTcpNoDelay(true);
      script.play(
          new DataInputStream(new BufferedInputStream(socket.getInputStream())),
          new DataOutputStream(new BufferedOutputStream(socket.getOutputStream())));
    } catch (IOException | RejectedExecutionException over) {
      // The client has hung up, or the warm-up is over.
    }
  }
}
