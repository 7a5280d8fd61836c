package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;
import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Gives a thread its task for as long as it handles the task's request. */
final class Requests {
  /** Netty delivers a body apart from its head, so the channel's pipeline remembers the task. */
  private static final WeakIdentityMap<AtomicInteger> LAST_TASKS = new WeakIdentityMap<>();

  /** HTTP/2 mixes many requests on one channel, so there each stream does. */
  private static final WeakIdentityMap<Integer> STREAMS = new WeakIdentityMap<>();

  private static final PrivateField PIPELINE = new PrivateField("pipeline");

  private static final Subtypes IS_CONTENT =
      new Subtypes("io.netty.handler.codec.http.HttpContent");

  static void enter(@Nullable Object request, Object owner) throws ReflectiveOperationException {
    Context context = Context.current();
    Frame outer = context.top;
    boolean known = outer != null && outer.work == request;
    int task =
        known || request == null
            ? context.task()
            : receive(context, HeaderPath.SERVERS.task(request));
    begin(owner, request, task);
  }

  /** Gives the current thread a task until its owner's method ends. */
  static void begin(Object owner, @Nullable Object request, int task) {
    Context.current().push(new Frame(Frame.Kind.REQUEST, owner, request, task, null));
  }

  static void enterNetty(@Nullable Object message, Object handler)
      throws ReflectiveOperationException {
    Context context = Context.current();
    int task = context.task();
    if (message != null && HeaderPath.NETTY.fits(message)) {
      task = receive(context, HeaderPath.NETTY.task(message));
      lastTask(handler).set(task);
    } else if (message != null && IS_CONTENT.get(message.getClass())) {
      task = lastTask(handler).get();
    }
    context.push(new Frame(Frame.Kind.REQUEST, handler, message, task, null));
  }

  /** grpc-java's calls have not reached the application yet, and {@link GrpcCalls} has them. */
  static void enterHttp2(Object headers, Object decoder) throws ReflectiveOperationException {
    boolean grpcs = headers.getClass().getName().startsWith("io.grpc.");
    int task = grpcs ? Format.NO_TASK : HeaderPath.NETTY_HTTP2.task(headers);
    if (task != Format.NO_TASK) {
      begin(decoder, headers, receive(Context.current(), task));
    }
  }

  static void streamOpened(Object stream) {
    int task = Context.current().task();
    if (task != Format.NO_TASK) {
      STREAMS.putIfAbsent(stream, task);
    }
  }

  static void enterStream(@Nullable Object stream, Object decoder) {
    Integer task = stream == null ? null : STREAMS.get(stream);
    if (task != null) {
      // The method ends only once, however often it looks the stream up.
      Context.pop(Frame.Kind.REQUEST, decoder);
      begin(decoder, stream, task);
    }
  }

  static void leave(Object owner, @Nullable Throwable thrown) {
    Frame request = Context.pop(Frame.Kind.REQUEST, owner);
    if (request != null) {
      request.end(Format.ENDED, thrown);
    }
  }

  private static int receive(Context context, int task) {
    if (task != Format.NO_TASK && task != context.task()) {
      LOG.write(Format.RECEIVED, task);
    }
    return task;
  }

  private static AtomicInteger lastTask(Object handler) {
    Object pipeline = requireNonNull(PIPELINE.of(handler));
    AtomicInteger known = LAST_TASKS.get(pipeline);
    return known != null
        ? known
        : LAST_TASKS.putIfAbsent(pipeline, new AtomicInteger(Format.NO_TASK));
  }
}
