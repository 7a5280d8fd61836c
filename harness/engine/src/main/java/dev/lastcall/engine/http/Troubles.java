package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Submit;
import java.io.EOFException;
import java.net.BindException;
import java.net.SocketException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import org.eclipse.jetty.client.HttpResponseException;
import org.eclipse.jetty.client.Request;
import org.jspecify.annotations.Nullable;

/** Names why a request got no whole reply. */
final class Troubles {
  private Troubles() {}

  /** From how Jetty says that it failed, and whether its reply had begun. */
  static Task.Trouble of(
      Dispatch task,
      Request request,
      @Nullable Throwable failure,
      boolean replied,
      Submit.Protocol protocol) {
    boolean starved =
        failure instanceof BindException
            || failure instanceof RejectedExecutionException
            || (failure instanceof SocketException
                && String.valueOf(failure.getMessage())
                    .matches("(?i).*(open files|assign requested).*"));
    if (starved) {
      return Task.Trouble.DRIVER;
    }
    if (!task.sent() || (failure instanceof SSLHandshakeException && !task.written())) {
      return Task.Trouble.REFUSED;
    }
    if (failure instanceof TimeoutException) {
      return Task.Trouble.HUNG;
    }
    if (failure instanceof HttpResponseException) {
      return Task.Trouble.GARBLED;
    }
    if (protocol.isHttp2()) {
      return Http2.trouble(request, failure, task.written(), replied);
    }
    // A reply can begin, and end, before the thread that wrote the request has noted that.
    return failure instanceof EOFException && (task.written() || replied)
        ? Task.Trouble.CUT
        : Task.Trouble.RESET;
  }

  static Answer answer(Dispatch task, Task.Trouble trouble) {
    return task.sent() && trouble != Task.Trouble.REFUSED ? Answer.UNKNOWN : Answer.UNSENT;
  }
}
