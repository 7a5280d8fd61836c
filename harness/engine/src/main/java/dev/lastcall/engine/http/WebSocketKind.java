package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lastcall.engine.load.TaskRows;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.WebSocket;
import dev.lastcall.scenario.Workload;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import org.eclipse.jetty.websocket.core.util.WebSocketUtils;

/** Tasks as WebSockets. */
public final class WebSocketKind implements TransportKind {
  /** Each closed connection holds one of the machine's ports for a while. */
  private static final int MOST_WARM_UPS = 5_000;

  private static final String KEY = "Sec-WebSocket-Key: ";
  private static final byte[] TEXT_AND_CLOSE = {(byte) 0x81, 1, '.', (byte) 0x88, 0};

  @Override
  public boolean carries(Submit submit) {
    return submit instanceof WebSocket;
  }

  @Override
  public void require(Workload workload) {
    JettyClients.require(
        "websocket", "org.eclipse.jetty.websocket.core.client.WebSocketCoreClient");
    var socket = (WebSocket) workload.submit();
    new HttpKind().require(workload.with(Workload::submit, socket.handshake()));
    String message = socket.send();
    if (message != null) {
      TaskRows.requireEachFits(workload, values -> MessageText.body(message, socket, values)::fill);
    }
  }

  @Override
  public Transport open(Workload workload, Wiring wiring) {
    return new WebSocketTransport(workload, wiring);
  }

  @Override
  public void warmUp(int tasks) throws IOException, InterruptedException {
    Submit submit =
        WebSocket.at("/").with(WebSocket::send, "${id}").with(WebSocket::hold, Duration.ZERO);
    Rehearsal.perform(this, submit, Math.min(tasks, MOST_WARM_UPS), WebSocketKind::openAndClose);
  }

  private static void openAndClose(DataInputStream in, DataOutputStream out) throws IOException {
    var lines = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
    String key = "";
    for (String line = lines.readLine(); line != null && !line.isEmpty(); line = lines.readLine()) {
      key = line.startsWith(KEY) ? line.substring(KEY.length()) : key;
    }
    out.writeBytes(
        "HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
            + WebSocketUtils.hashKey(key)
            + "\r\n\r\n");
    out.flush();
    if (in.read() >= 0) {
      out.write(TEXT_AND_CLOSE);
      out.flush();
    }
  }
}
