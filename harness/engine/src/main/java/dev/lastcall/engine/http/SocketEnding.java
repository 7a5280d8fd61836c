package dev.lastcall.engine.http;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.ReplyMatcher;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.jetty.http.HttpFields;
import org.jspecify.annotations.Nullable;

/** Turns what happens to a task's WebSocket into its answer. The first end counts. Thread-safe. */
final class SocketEnding {
  /** A trial task whose outcome is its own close has shown all that it can by then. */
  private static final Duration TRIAL_HOLD = Duration.ofMillis(500);

  private final Dispatch task;
  private final WebSocket socket;
  private final boolean synchronous;
  private final @Nullable ReplyMatcher matcher;
  private final @Nullable ReplyDecoder decoder;
  private final long began = System.nanoTime();
  private long opened = NEVER;
  private long received;
  private boolean matched;
  private boolean held;
  private boolean closing;
  private boolean ended;

  SocketEnding(
      Dispatch task, WebSocket socket, boolean synchronous, @Nullable ReplyMatcher matcher) {
    this.task = task;
    this.socket = socket;
    this.synchronous = synchronous;
    this.matcher = matcher;
    decoder = matcher == null ? null : new ReplyDecoder(HttpFields.EMPTY, matcher::add);
    matched = matcher == null;
    held = socket.hold() == null && matcher != null;
  }

  Duration timeLeft() {
    return socket.timeout().minusNanos(System.nanoTime() - began);
  }

  Optional<Duration> hold() {
    return Optional.ofNullable(socket.hold())
        .map(
            hold ->
                task.trial() && synchronous && hold.compareTo(TRIAL_HOLD) > 0 ? TRIAL_HOLD : hold);
  }

  synchronized void opened() {
    opened = task.now();
  }

  synchronized void held() {
    held = true;
  }

  /** Each message is a line. Once the lines match, what follows no longer matters. */
  synchronized void heard(ByteBuffer bytes, boolean endsMessage) {
    if (matcher != null && decoder != null && !matched) {
      received += bytes.remaining();
      decoder.add(bytes);
      if (endsMessage) {
        matcher.add("\n");
        matched = matcher.matches();
      }
    }
  }

  /** Whether it is time for the client to close. It is so once at most. */
  synchronized boolean beginsToClose() {
    boolean due = held && matched && !closing && !ended;
    closing |= due;
    return due;
  }

  synchronized void closed(int code, @Nullable String reason) {
    boolean notNow = socket.rejected().contains(code);
    String text = reason == null ? "" : reason;
    if (notNow && (matcher == null || !matched)) {
      end(task.now(), Answer.REJECTED, null, code, text);
    } else if (!notNow
        && !socket.closes().contains(code)
        && !(closing && code == WebSocket.NORMAL)) {
      end(task.now(), Answer.ERRORED, null, code, text);
    } else if (!matched) {
      end(task.now(), Answer.ACCEPTED, Task.Trouble.ENDED_EARLY, code, lastMessages());
    } else {
      end(synchronous ? task.now() : opened, Answer.ACCEPTED, null, code, "");
    }
  }

  synchronized void cut() {
    end(task.now(), Answer.UNKNOWN, Task.Trouble.CUT, WebSocket.OPENED, "");
  }

  synchronized void hung() {
    end(task.now(), Answer.UNKNOWN, Task.Trouble.HUNG, WebSocket.OPENED, lastMessages());
  }

  synchronized void garbled(Throwable cause) {
    end(
        task.now(),
        Answer.UNKNOWN,
        Task.Trouble.GARBLED,
        WebSocket.OPENED,
        String.valueOf(cause.getMessage()));
  }

  synchronized void turnedAway(int status) {
    end(
        task.now(),
        socket.rejected().contains(status) ? Answer.REJECTED : Answer.ERRORED,
        null,
        status,
        "");
  }

  synchronized void unopened(Task.Trouble trouble) {
    end(task.now(), Troubles.answer(task, trouble), trouble, 0, "");
  }

  private String lastMessages() {
    return matcher == null ? "" : matcher.end();
  }

  private void end(
      long at, Answer answer, Task.@Nullable Trouble trouble, int status, String text) {
    if (ended) {
      return;
    }
    ended = true;
    // Only then do the messages say how much work was done, and not how long it was held.
    boolean measured = answer == Answer.ACCEPTED && matcher != null && socket.hold() == null;
    int size = measured ? (int) Math.min(received, Integer.MAX_VALUE) : Task.UNMEASURED;
    task.end(
        at, answer, trouble, new Dispatch.Reply(status, size, task.trial() ? text : "", false));
  }
}
