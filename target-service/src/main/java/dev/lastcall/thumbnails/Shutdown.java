package dev.lastcall.thumbnails;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops the service so that every accepted task has an outcome or is handed back. */
public class Shutdown implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Shutdown.class);
  private static final long PAUSE_MILLIS = 50;

  /** What there is to stop, and the time that there is for it. */
  public record Running(
      Intake intake,
      ExecutorService scheduler,
      List<Lane> lanes,
      Processor processor,
      Runnable stopServer,
      Storage storage,
      TaskStore store,
      Settings.Windows windows) {}

  protected final Running service;
  private boolean interrupted;

  public Shutdown(Running service) {
    this.service = service;
  }

  /** Runs the steps. An interrupt cuts the waits short, and is restored at the end. */
  @Override
  public void run() {
    try {
      closeIntake();
      List<Task> owed = drain() ? new ArrayList<>() : escalate();
      owed.addAll(service.processor().unfinished());
      handBackPatiently(owed);
    } finally {
      // The server stays up this long so that late submitters hear 503 rather than a reset.
      service.stopServer().run();
      service.storage().close();
      service.store().close();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  protected void closeIntake() {
    service.intake().close();
    service.scheduler().shutdownNow();
    LOG.info("Intake is closed");
  }

  /** Lets the pools work on for the drain window, and says whether they finished. */
  protected boolean drain() {
    shutDownPools();
    return awaitPools(after(service.windows().drain()));
  }

  protected final void shutDownPools() {
    service.lanes().forEach(lane -> lane.pool().shutdown());
  }

  /** Interrupts the running tasks and returns those that never started. */
  protected List<Task> cancel() {
    return service.lanes().stream().flatMap(lane -> lane.cancel().stream()).toList();
  }

  /** Waits for all pools until one deadline, on the clock of {@link System#nanoTime}. */
  protected final boolean awaitPools(long deadline) {
    try {
      for (Lane lane : service.lanes()) {
        long left = interrupted ? 0 : deadline - System.nanoTime();
        if (!lane.pool().awaitTermination(left, TimeUnit.NANOSECONDS)) {
          return false;
        }
      }
      return true;
    } catch (InterruptedException e) {
      // Restored later: with the flag set, the hand-back could not wait for a connection.
      interrupted = true;
      return false;
    }
  }

  protected static long after(Duration window) {
    return System.nanoTime() + window.toNanos();
  }

  /** Cancels the work, and returns the never-started tasks if they are still to be handed back. */
  private List<Task> escalate() {
    List<Task> neverStarted = cancel();
    long deadline = after(service.windows().interrupt());
    // Before the wait, so that a stuck task and the SIGKILL that follows it cannot cost these.
    boolean handedBack = handBack(neverStarted);
    if (!awaitPools(deadline)) {
      LOG.warn("Some tasks are still running after their interrupt");
    }
    return new ArrayList<>(handedBack ? List.of() : neverStarted);
  }

  private void handBackPatiently(List<Task> tasks) {
    long deadline = after(service.windows().handBack());
    while (!handBack(tasks)) {
      if (interrupted || System.nanoTime() - deadline >= 0) {
        LOG.error("Could not hand back {}", tasks.stream().map(Task::id).toList());
        return;
      }
      try {
        Thread.sleep(PAUSE_MILLIS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
  }

  private boolean handBack(List<Task> tasks) {
    if (tasks.isEmpty()) {
      return true;
    }
    try {
      service.intake().handBack(tasks);
      LOG.info("Handed back {} tasks", tasks.size());
      return true;
    } catch (SQLException e) {
      interrupted |= Thread.interrupted();
      LOG.warn("{} tasks are not handed back yet: {}", tasks.size(), e.toString());
      return false;
    }
  }
}
