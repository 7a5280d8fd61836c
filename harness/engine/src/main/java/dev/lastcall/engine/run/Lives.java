package dev.lastcall.engine.run;

import dev.lastcall.history.Hold;
import dev.lastcall.history.Life;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Stop;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The target's lives from the load on: one after another, or replicas side by side. */
interface Lives {
  /** Sends them the load, and returns after its last task. */
  void drive() throws InterruptedException;

  /**
   * Waits for the moment, and returns once all that the stop ends has exited.
   *
   * @param whenOver may be run a moment before the last life exits
   */
  void stop(Stop stop, BooleanSupplier loadOver, Runnable whenOver) throws InterruptedException;

  /** Whether the stop has begun. */
  boolean stopping();

  /** Whether none is running. */
  boolean gone();

  /** Waits for the work that is left, and reads all that each life has left. */
  void settle(Settling settling, List<Task> tasks) throws InterruptedException;

  /** Ends the recording, however far the run got. */
  List<Life> finish(String artifact);

  /** Which lives were seen to have had tasks that were not sent to them. */
  default List<Sighting> sightings(List<Task> tasks) {
    return List.of();
  }

  /** What became of an aimed stop, or null if it was not aimed. */
  default @Nullable Hold hold() {
    return null;
  }
}
