package dev.lastcall.grpc;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.history.Task;
import io.grpc.Attributes;
import io.grpc.CallOptions;
import io.grpc.ClientStreamTracer;
import io.grpc.Metadata;
import io.grpc.Status;
import org.jspecify.annotations.Nullable;

/**
 * How far one call got. The client makes up a status for a call that was refused or cut, and it is
 * mostly UNAVAILABLE, which a server sends for "not now". So the status alone tells nothing.
 */
final class CallProgress extends ClientStreamTracer {
  private final Dispatch task;
  private volatile boolean replyBegan;
  private volatile boolean statusCame;

  CallProgress(Dispatch task) {
    this.task = task;
  }

  CallOptions addTo(CallOptions options) {
    return options.withStreamTracerFactory(
        new Factory() {
          @Override
          public ClientStreamTracer newClientStreamTracer(StreamInfo info, Metadata headers) {
            return CallProgress.this;
          }
        });
  }

  @Override
  public void streamCreated(Attributes connection, Metadata headers) {
    task.writingBegins();
  }

  @Override
  public void outboundHeaders() {
    // The message leaves with them.
    task.writingEnds();
  }

  @Override
  public void inboundHeaders() {
    replyBegan = true;
  }

  @Override
  public void inboundTrailers(Metadata trailers) {
    statusCame = true;
  }

  boolean replyBegan() {
    return replyBegan;
  }

  /**
   * Why the call got no answer, or null if the status is the server's.
   *
   * @param overdue whether its deadline has passed
   */
  Task.@Nullable Trouble trouble(Status status, boolean overdue) {
    // Only the description tells which HTTP/2 frame ended it.
    String why = String.valueOf(status.getDescription());
    if (overdue && status.getCode() == Status.Code.DEADLINE_EXCEEDED) {
      return task.sent() ? Task.Trouble.HUNG : Task.Trouble.REFUSED;
    }
    if (why.startsWith("Failed to read message") && status.getCause() != null) {
      return Task.Trouble.GARBLED;
    }
    if (statusCame) {
      return null;
    }
    if (why.startsWith("Channel shutdown") || starved(status.getCause())) {
      return Task.Trouble.DRIVER;
    }
    if (!task.sent() || (!replyBegan && turnedBack(why))) {
      return Task.Trouble.REFUSED;
    }
    if (why.startsWith("HTTP status code")) {
      return status.getCode() == Status.Code.UNAVAILABLE ? null : Task.Trouble.GARBLED;
    }
    if (why.startsWith("RST_STREAM")) {
      // A server resets a call with INTERNAL_ERROR if its executor is full, or to shed load.
      boolean answer =
          status.getCode() == Status.Code.INTERNAL
              || status.getCode() == Status.Code.RESOURCE_EXHAUSTED;
      return answer && !replyBegan && !why.contains("NO_ERROR") ? null : Task.Trouble.ABORTED;
    }
    return status.getCause() == null && task.written() ? Task.Trouble.CUT : Task.Trouble.RESET;
  }

  /** The call came after a GOAWAY, or the server gave its word that it had not begun on it. */
  private boolean turnedBack(String why) {
    return why.contains("REFUSED_STREAM")
        || (why.startsWith("Abrupt GOAWAY") && why.contains("NO_ERROR"))
        || (!task.written() && why.contains("GOAWAY"));
  }

  private static boolean starved(@Nullable Throwable cause) {
    return cause != null
        && (String.valueOf(cause.getMessage()).matches("(?is).*(open files|assign requested).*")
            || starved(cause.getCause()));
  }
}
