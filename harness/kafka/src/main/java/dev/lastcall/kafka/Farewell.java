package dev.lastcall.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.ByteBuffer;
import org.apache.kafka.common.KafkaException;

/**
 * Leaves a group on behalf of some of its members. The admin client can remove only static members,
 * or all. The client's inner classes move between releases, and the user's build picks the release,
 * so this writes the requests itself.
 */
record Farewell(Lease broker) {
  private static final int LIMIT = (int) Cluster.LIMIT.toMillis();
  private static final short UNKNOWN_MEMBER_ID = 25;
  private static final short NO_STRING = -1;

  /** A request's key and version, and where its reply has the error code. */
  private enum Request {
    SASL_HANDSHAKE(17, 1, 4),
    SASL_AUTHENTICATE(36, 1, 4),
    LEAVE_GROUP(13, 3, 8);

    final int key;
    final int version;
    final int errorAt;

    Request(int key, int version, int errorAt) {
      this.key = key;
      this.version = version;
      this.errorAt = errorAt;
    }
  }

  private interface Body {
    void writeTo(DataOutputStream out) throws IOException;
  }

  /** Returns once the broker has removed these members, or has found them gone. */
  void sayFor(Group leaving) {
    Endpoint at = broker.address().outside();
    byte[] login = ("\0" + KafkaSpec.USER + "\0" + broker.password()).getBytes(UTF_8);
    try (Socket socket = new Socket(Proxy.NO_PROXY)) {
      socket.connect(new InetSocketAddress(at.host(), at.port()), LIMIT);
      socket.setSoTimeout(LIMIT);
      send(socket, Request.SASL_HANDSHAKE, out -> write(out, "PLAIN"));
      send(
          socket,
          Request.SASL_AUTHENTICATE,
          out -> {
            out.writeInt(login.length);
            out.write(login);
          });
      send(
          socket,
          Request.LEAVE_GROUP,
          out -> {
            write(out, leaving.id());
            out.writeInt(leaving.memberIds().size());
            for (String member : leaving.memberIds()) {
              write(out, member);
              out.writeShort(NO_STRING);
            }
          });
    } catch (IOException e) {
      throw new KafkaException(e);
    }
  }

  private static void send(Socket socket, Request request, Body body) throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    out.writeShort(request.key);
    out.writeShort(request.version);
    out.writeInt(request.key);
    write(out, "lastcall");
    body.writeTo(out);
    socket
        .getOutputStream()
        .write(
            ByteBuffer.allocate(Integer.BYTES + bytes.size())
                .putInt(bytes.size())
                .put(bytes.toByteArray())
                .array());

    var in = new DataInputStream(socket.getInputStream());
    byte[] reply = new byte[in.readInt()];
    in.readFully(reply);
    short error = ByteBuffer.wrap(reply).getShort(request.errorAt);
    if (error != 0 && error != UNKNOWN_MEMBER_ID) {
      throw new IOException("the broker answered " + request + " with error " + error);
    }
  }

  private static void write(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeShort(bytes.length);
    out.write(bytes);
  }
}
