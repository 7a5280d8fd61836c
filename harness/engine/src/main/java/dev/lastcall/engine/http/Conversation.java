package dev.lastcall.engine.http;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;
import org.eclipse.jetty.websocket.core.exception.BadPayloadException;
import org.eclipse.jetty.websocket.core.exception.ProtocolException;
import org.jspecify.annotations.Nullable;

/** The client's side of one open WebSocket: it sends the message, listens, and closes when due. */
final class Conversation implements FrameHandler {
  private final SocketEnding ending;
  private final @Nullable String message;
  private final Scheduler scheduler;
  private final List<Scheduler.Task> timers = new CopyOnWriteArrayList<>();
  private volatile CoreSession session = new CoreSession.Empty();

  Conversation(SocketEnding ending, @Nullable String message, Scheduler scheduler) {
    this.ending = ending;
    this.message = message;
    this.scheduler = scheduler;
  }

  @Override
  public void onOpen(CoreSession opened, Callback callback) {
    session = opened;
    session.setIdleTimeout(Duration.ZERO);
    ending.opened();
    callback.succeeded();
    if (message != null) {
      session.sendFrame(new Frame(OpCode.TEXT, message), Callback.NOOP, false);
    }
    timers.add(scheduler.schedule(this::giveUp, ending.timeLeft()));
    ending.hold().ifPresent(hold -> timers.add(scheduler.schedule(this::held, hold)));
    session.demand();
  }

  @Override
  public void onFrame(Frame frame, Callback callback) {
    if (frame.getOpCode() == OpCode.CLOSE) {
      CloseStatus close = CloseStatus.getCloseStatus(frame);
      ending.closed(
          close.getCode() == CloseStatus.NO_CODE ? CloseStatus.NORMAL : close.getCode(),
          close.getReason());
      callback.succeeded();
      return;
    }
    var payload = frame.hasPayload() ? frame.getPayload().slice() : BufferUtil.EMPTY_BUFFER;
    if (frame.getOpCode() == OpCode.PING) {
      session.sendFrame(new Frame(OpCode.PONG, BufferUtil.copy(payload)), Callback.NOOP, false);
    } else if (frame.isDataFrame()) {
      ending.heard(payload, frame.isFin());
      closeIfDue();
    }
    callback.succeeded();
    session.demand();
  }

  @Override
  public void onError(Throwable cause, Callback callback) {
    if (cause instanceof ProtocolException || cause instanceof BadPayloadException) {
      ending.garbled(cause);
    }
    callback.succeeded();
  }

  @Override
  public void onClosed(CloseStatus status, Callback callback) {
    timers.forEach(Scheduler.Task::cancel);
    ending.cut();
    callback.succeeded();
  }

  private void held() {
    ending.held();
    closeIfDue();
  }

  private void closeIfDue() {
    if (ending.beginsToClose()) {
      session.close(CloseStatus.NORMAL, null, Callback.NOOP);
    }
  }

  private void giveUp() {
    ending.hung();
    session.abort();
  }
}
