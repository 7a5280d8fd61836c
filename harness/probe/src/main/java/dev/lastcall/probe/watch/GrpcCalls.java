package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The calls that a grpc-java server takes. It runs each in several steps, on any thread of its
 * executor, so the call itself remembers its task.
 */
final class GrpcCalls {
  private static final byte[] HEADER = Format.HEADER.toLowerCase(Locale.ROOT).getBytes(US_ASCII);
  private static final PrivateField ENTRIES = new PrivateField("namesAndValues");
  private static final PrivateField CALL = new PrivateField("call");
  private static final PrivateField CLOSED = new PrivateField("closeCalled");
  private static final WeakIdentityMap<Integer> TASKS = new WeakIdentityMap<>();

  static void made(Object metadata, Object call) {
    int task = task(metadata);
    if (task != Format.NO_TASK) {
      TASKS.putIfAbsent(call, task);
    }
  }

  /** The interceptors run here, and grpc-kotlin launches its coroutine. */
  static void starting(Object metadata, Object owner) {
    Requests.begin(owner, metadata, task(metadata));
  }

  static void goingOn(Object listener) {
    Integer task = TASKS.get(requireNonNull(CALL.of(listener)));
    Requests.begin(listener, null, task == null ? Format.NO_TASK : task);
  }

  /** The handler is given the request, unless an interceptor has answered it already. */
  static void arriving(Object listener) {
    Object call = requireNonNull(CALL.of(listener));
    Integer task = TASKS.get(call);
    if (task != null && Boolean.FALSE.equals(CLOSED.of(call))) {
      LOG.write(Format.RECEIVED, task);
    }
  }

  private static int task(Object metadata) {
    @Nullable Object[] entries = (Object[]) ENTRIES.of(metadata);
    for (int i = 0; entries != null && i < entries.length; i += 2) {
      if (entries[i] instanceof byte[] name && Arrays.equals(name, HEADER)) {
        return HeaderPath.index(entries[i + 1]);
      }
    }
    return Format.NO_TASK;
  }
}
