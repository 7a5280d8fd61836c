package dev.lastcall.grpc;

import com.google.protobuf.DynamicMessage;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.GrpcStatus;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ConnectivityState;
import io.grpc.Deadline;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** One call, whose end it turns into the task's answer. */
final class Call extends ClientCall.Listener<DynamicMessage> {
  private final Grpc submit;
  private final Dispatch task;
  private final Channels.Lane lane;
  private final Replies replies;
  private final CallProgress progress;
  private final Deadline deadline;

  Call(Grpc submit, Dispatch task, Channels.Lane lane, Replies replies) {
    this.submit = submit;
    this.task = task;
    this.lane = lane;
    this.replies = replies;
    progress = new CallProgress(task);
    deadline = Deadline.after(submit.timeout().toMillis(), TimeUnit.MILLISECONDS);
  }

  void start(RemoteMethod method, Metadata headers, DynamicMessage request) {
    var call =
        lane.channel()
            .newCall(method.onWire(), progress.addTo(CallOptions.DEFAULT.withDeadline(deadline)));
    call.start(this, headers);
    call.request(Integer.MAX_VALUE);
    call.sendMessage(request);
    call.halfClose();
  }

  @Override
  public void onMessage(DynamicMessage message) {
    replies.add(message);
  }

  @Override
  public void onClose(Status closing, Metadata trailers) {
    long now = task.now();
    lane.open().decrementAndGet();
    Task.Trouble trouble = progress.trouble(closing, deadline.isExpired());
    // Generated clients report it so too.
    Status status =
        closing.isOk() && replies.missing()
            ? Status.INTERNAL.withDescription("OK, with no message")
            : closing;
    GrpcStatus code = GrpcStatus.valueOf(status.getCode().name());
    if (trouble != null) {
      boolean began = progress.replyBegan() && trouble != Task.Trouble.GARBLED;
      Answer answer =
          trouble == Task.Trouble.REFUSED || !task.sent() ? Answer.UNSENT : Answer.UNKNOWN;
      task.end(
          now, answer, trouble, reply(began ? GrpcStatus.OK.number() : 0, Task.UNMEASURED, status));
    } else if (!submit.accepted().contains(code)) {
      refuse(now, code, status);
    } else if (submit.assignedId() != null && !task.assign(replies.id())) {
      task.end(
          now, Answer.UNKNOWN, Task.Trouble.GARBLED, reply(code.number(), Task.UNMEASURED, status));
    } else {
      task.end(now, Answer.ACCEPTED, replies.doubt(), reply(code.number(), replies.size(), status));
    }
  }

  /** Once a message has come, the task was taken, and it is too late to say "not now". */
  private void refuse(long now, GrpcStatus code, Status status) {
    Dispatch.Reply reply = reply(code.number(), Task.UNMEASURED, status);
    if (replies.any()) {
      task.end(now, Answer.UNKNOWN, Task.Trouble.ABORTED, reply);
    } else {
      task.end(
          now, submit.rejected().contains(code) ? Answer.REJECTED : Answer.ERRORED, null, reply);
    }
  }

  private Dispatch.Reply reply(int number, int size, Status status) {
    String text =
        status.isOk() ? replies.text() : Objects.requireNonNullElse(status.getDescription(), "");
    boolean connected = lane.channel().getState(false) == ConnectivityState.READY;
    return new Dispatch.Reply(number, size, task.trial() ? text : "", connected);
  }
}
