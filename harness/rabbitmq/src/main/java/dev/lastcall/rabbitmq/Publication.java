package dev.lastcall.rabbitmq;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A task that awaits the broker's answer. Only the first answer counts. */
final class Publication {
  final Dispatch task;
  final MessageTemplate.Filled message;
  final long deadline;
  private boolean ended;

  Publication(Dispatch task, MessageTemplate.Filled message, Duration timeout) {
    this.task = task;
    this.message = message;
    deadline = System.nanoTime() + timeout.toNanos();
  }

  /** Notes that writing begins, and tells whether it still may. */
  synchronized boolean begin() {
    if (!ended) {
      task.writingBegins();
    }
    return !ended;
  }

  synchronized boolean ended() {
    return ended;
  }

  synchronized void end(Answer answer, Task.@Nullable Trouble trouble, int code, String text) {
    if (!ended) {
      ended = true;
      // The confirmation can overtake the thread that wrote the message.
      if (task.sent() && !task.written() && answer != Answer.UNKNOWN) {
        task.writingEnds();
      }
      var reply = new Dispatch.Reply(code, Task.UNMEASURED, task.trial() ? text : "", true);
      task.end(task.now(), answer, trouble, reply);
    }
  }

  /** Ends it with no answer. If it was never written, that is the harness's doing. */
  synchronized void abandon(Task.Trouble trouble, String text) {
    if (task.sent()) {
      end(Answer.UNKNOWN, trouble, 0, text);
    } else {
      end(Answer.UNSENT, Task.Trouble.DRIVER, 0, text);
    }
  }
}
