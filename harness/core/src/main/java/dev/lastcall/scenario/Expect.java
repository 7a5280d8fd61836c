package dev.lastcall.scenario;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A workload's promises. Each null turns its check off.
 *
 * @param capacity the most tasks that may be running and waiting at once
 * @param drain how long a pool may keep working after {@code shutdown()}
 * @param interrupt how long a running task may take to end after {@code shutdownNow()}
 * @param intake how long after the signal the target may accept tasks or report ready
 * @param recovery how long after the flood or fault the target may take to work again
 * @param context the header that each downstream call must carry from its own task
 * @param pool the thread prefix of the pool to judge, where ids do not reach it
 * @param errors the share of tasks, from 0 to 1, that may go without an explicit answer
 * @param duplicates whether a task may complete more than once
 */
public record Expect(
    @Nullable Integer capacity,
    @Nullable Rejections rejections,
    @Nullable Duration drain,
    @Nullable Duration interrupt,
    @Nullable Duration intake,
    @Nullable Duration recovery,
    @Nullable String context,
    @Nullable String pool,
    double errors,
    boolean duplicates) {

  /** Only the checks that are always on. */
  public static final Expect NOTHING =
      new Expect(null, null, null, null, null, null, null, null, 0, false);

  /**
   * Limits on rejections before the signal.
   *
   * @param max the largest share of tasks, from 0 to 1
   * @param within how soon a rejection must come
   */
  public record Rejections(double max, @Nullable Duration within) {}
}
