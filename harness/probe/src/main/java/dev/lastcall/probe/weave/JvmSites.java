package dev.lastcall.probe.weave;

import dev.lastcall.probe.watch.Signal;
import java.util.List;

/** Where the JVM's signals, its shutdown and the exceptions that an interrupt causes are woven. */
final class JvmSites extends SiteTable {

  JvmSites() {
    in("jdk/internal/misc/Signal")
        .add(before("static dispatch(", "start", TOP, Signal.SIGNAL_DISPATCHED));
    in("java/lang/Shutdown").add(entry("static runHooks(", NOTHING, Signal.EXITING));
    in("java/lang/ApplicationShutdownHooks")
        .add(before("static runHooks(", "start", TOP, Signal.HOOK_STARTING));
    for (String exception :
        List.of(
            "java/lang/InterruptedException",
            "java/io/InterruptedIOException",
            "java/net/SocketException",
            "java/nio/channels/ClosedByInterruptException",
            "java/nio/channels/FileLockInterruptionException")) {
      in(exception).add(returning("<init>(", NOTHING, Signal.WAKING));
    }
  }
}
