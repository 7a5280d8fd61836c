package dev.lastcall.scenario;

import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A workload's promises. Each null turns its check off, and shares run from 0 to 1. */
public record Expect(
    @FileKey(value = "The most tasks running and waiting at once.", as = KeyType.COUNT)
        @Nullable Integer capacity,
    @FileKey("Limits on rejections before the signal.") @Nullable Rejections rejections,
    @FileKey("How long a pool may keep working after intake has closed.") @Nullable Duration drain,
    @FileKey(
            value = "How long a running task may take to end after shutdownNow().",
            as = KeyType.LENGTH)
        @Nullable Duration interrupt,
    @FileKey("How long after the signal the target may accept tasks or report ready.")
        @Nullable Duration intake,
    @FileKey(
            value = "How long the target may take to work again after a flood or fault.",
            as = KeyType.LENGTH)
        @Nullable Duration recovery,
    @FileKey("The header that each downstream call must carry from its own task.")
        @Nullable String context,
    @FileKey(
            value = "The thread prefix of the pool to judge, where ids do not reach it.",
            as = KeyType.LITERAL)
        @Nullable String pool,
    @FileKey(
            value = "The share of tasks that may go without an explicit answer. Default: 0%.",
            or = "")
        Errors errors,
    @FileKey(value = "Whether a task may complete more than once.", or = "false")
        boolean duplicates,
    @FileKey(
            value = "The share of tasks that may fail with no other reason.",
            as = KeyType.SHARE,
            or = "0%")
        double failed,
    @FileKey(
            value = "The share of written requests that may be cut, whoever is to blame.",
            as = KeyType.SHARE)
        @Nullable Double resets)
    implements Editable<Expect> {

  /** Only the checks that are always on. */
  public static final Expect NOTHING = Records.blank(Expect.class);

  /** Limits on rejections before the signal. */
  public record Rejections(
      @FileKey(
              value = "The largest share of tasks.",
              as = KeyType.SHARE,
              or = "100%",
              shorthand = true)
          double max,
      @FileKey(value = "How soon a rejection must come.", as = KeyType.LENGTH)
          @Nullable Duration within) {}

  /** An allowance for tasks that get no explicit answer. */
  public record Errors(
      @FileKey(value = "The largest share of tasks.", as = KeyType.SHARE, shorthand = true)
          double max,
      @FileKey(
              name = "status",
              value = "The only statuses that are allowed for. Default: any error.",
              as = KeyType.ANY_STATUS,
              or = "",
              refusal = "lists no status. Leave it out to allow any error.")
          Set<Integer> statuses) {
    public Errors {
      statuses = Collections.unmodifiableSet(new TreeSet<>(statuses));
    }
  }
}
