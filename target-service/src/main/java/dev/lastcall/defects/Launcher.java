package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.ThumbnailService;
import org.jspecify.annotations.Nullable;

/** Starts the reference service, with the defect that the variable {@code DEFECT} names, if any. */
public final class Launcher {
  private Launcher() {}

  public static void main(String[] args) {
    String defect = System.getenv().getOrDefault("DEFECT", "").strip();
    Parts parts = parts(defect);
    if (parts == null) {
      System.err.println("There is no defect \"" + defect + "\" in this jar. See docs/lessons.md.");
      System.exit(1);
    } else {
      ThumbnailService.launch(parts);
    }
  }

  // A switch, so that only the chosen class is loaded.
  private static @Nullable Parts parts(String defect) {
    return switch (defect) {
      case "", "none" -> new Parts();
      case "unbounded-queue" -> new UnboundedQueue();
      case "cached-thread-pool" -> new CachedThreadPool();
      case "thread-per-task" -> new ThreadPerTask();
      case "shared-pool" -> new SharedPool();
      case "discard-policy" -> new DiscardPolicy();
      case "discard-oldest-policy" -> new DiscardOldestPolicy();
      case "caller-runs" -> new CallerRuns();
      case "caller-runs-after-shutdown" -> new CallerRunsAfterShutdown();
      case "rejection-as-500" -> new RejectionAs500();
      case "rejected-still-runs" -> new RejectedStillRuns();
      case "no-recovery" -> new NoRecovery();
      case "fire-and-forget" -> new FireAndForget();
      case "periodic-task-dies" -> new PeriodicTaskDies();
      case "subtask-deadlock" -> new SubtaskDeadlock();
      case "common-pool" -> new CommonPool();
      case "too-few-connections" -> new TooFewConnections();
      case "context-lost" -> new ContextLost();
      case "context-leaked" -> new ContextLeaked();
      case "no-hook" -> new NoHook();
      case "shutdown-without-waiting" -> new ShutdownWithoutWaiting();
      case "shutdown-now-at-once" -> new ShutdownNowAtOnce();
      case "never-escalate" -> new NeverEscalate();
      case "ignore-never-started" -> new IgnoreNeverStarted();
      case "intake-left-open" -> new IntakeLeftOpen();
      case "database-closed-early" -> new DatabaseClosedEarly();
      case "swallow-interrupt" -> new SwallowInterrupt();
      case "jdbc-without-timeout" -> new JdbcWithoutTimeout();
      case "repeated-side-effect" -> new RepeatedSideEffect();
      case "in-memory-intake" -> new InMemoryIntake();
      case "no-claim" -> new NoClaim();
      case "claims-kept" -> new ClaimsKept();
      case "ready-too-early" -> new ReadyTooEarly();
      case "new-task-format" -> new NewTaskFormat();
      default -> null;
    };
  }
}
