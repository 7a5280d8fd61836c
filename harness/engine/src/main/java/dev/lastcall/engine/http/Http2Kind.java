package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Tasks as HTTP/2 requests. */
public final class Http2Kind implements TransportKind {
  private static final int PREFACE = 24;
  private static final int DATA = 0;
  private static final int HEADERS = 1;
  private static final int SETTINGS = 4;
  private static final int WINDOW_UPDATE = 8;
  private static final int END_STREAM = 1;
  private static final int END_HEADERS = 4;
  private static final int STATUS_200 = 0x88;

  private final HttpKind requests = new HttpKind();

  @Override
  public boolean carries(Submit submit) {
    return submit.carrier() == Carrier.HTTP2;
  }

  @Override
  public void require(Workload workload) {
    JettyClients.require("http2", "org.eclipse.jetty.http2.client.HTTP2Client");
    requests.require(workload);
  }

  @Override
  public Transport open(Workload workload, Wiring wiring) {
    return requests.open(workload, wiring);
  }

  @Override
  public void warmUp(int tasks) throws IOException, InterruptedException {
    Submit submit =
        Submit.Http.to("/")
            .with(Submit.Http::body, "{\"id\": \"${id}\"}")
            .with(Submit.Http::protocol, Submit.Protocol.H2C);
    Rehearsal.perform(this, submit, tasks, Http2Kind::acceptEach);
  }

  private static void acceptEach(DataInputStream in, DataOutputStream out) throws IOException {
    in.skipNBytes(PREFACE);
    frame(out, 0, SETTINGS, 0, 0);
    frame(out, 4, WINDOW_UPDATE, 0, 0);
    out.writeInt(1 << 30);
    while (true) {
      if (in.available() == 0) {
        out.flush();
      }
      int lengthAndType = in.readInt();
      int flags = in.readByte();
      int stream = in.readInt();
      in.skipNBytes(lengthAndType >>> 8);
      if ((lengthAndType & 0xff) == DATA && (flags & END_STREAM) != 0) {
        frame(out, 1, HEADERS, END_STREAM | END_HEADERS, stream);
        out.write(STATUS_200);
      }
    }
  }

  private static void frame(DataOutputStream out, int length, int type, int flags, int stream)
      throws IOException {
    out.writeInt((length << 8) | type);
    out.write(flags);
    out.writeInt(stream);
  }
}
