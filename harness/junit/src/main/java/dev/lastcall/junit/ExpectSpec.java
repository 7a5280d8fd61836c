package dev.lastcall.junit;

import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.GrpcStatus;
import java.time.Duration;
import java.util.EnumSet;
import java.util.function.Function;

/** A workload's promises. Each turns a check on, or loosens one that always is. */
public final class ExpectSpec {
  private final Function<Expect, Expect> edits;

  ExpectSpec(Function<Expect, Expect> edits) {
    this.edits = edits;
  }

  /** At most this many tasks are running and waiting at once. */
  public ExpectSpec capacity(int tasks) {
    return with(Expect::capacity, tasks);
  }

  /** At most this share of tasks, from 0 to 1, is rejected before the signal. */
  public ExpectSpec rejections(double max) {
    return with(Expect::rejections, new Expect.Rejections(max, null));
  }

  /** At most this share is rejected, and each rejection comes within this time. */
  public ExpectSpec rejections(double max, Duration within) {
    return with(Expect::rejections, new Expect.Rejections(max, within));
  }

  /** A pool keeps working for at most this long after intake has closed. */
  public ExpectSpec drain(Duration window) {
    return with(Expect::drain, window);
  }

  /** A running task ends within this time of {@code shutdownNow()}. */
  public ExpectSpec interrupt(Duration window) {
    return with(Expect::interrupt, window);
  }

  /** This long after the signal, the target neither accepts tasks nor reports ready. */
  public ExpectSpec intake(Duration closedAfter) {
    return with(Expect::intake, closedAfter);
  }

  /** This long after the flood or fault, tasks are accepted and completed again. */
  public ExpectSpec recovery(Duration within) {
    return with(Expect::recovery, within);
  }

  /** Each downstream call carries its own task's value of this header. */
  public ExpectSpec context(String header) {
    return with(Expect::context, header);
  }

  /** Names the pool to judge by its threads' prefix, where ids do not reach it. */
  public ExpectSpec pool(String threadPrefix) {
    return with(Expect::pool, threadPrefix);
  }

  /**
   * This share of tasks, from 0 to 1, may go without an explicit answer. If statuses are given, no
   * other error is allowed.
   */
  public ExpectSpec errors(double share, int... statuses) {
    return with(Expect::errors, new Expect.Errors(share, SubmitSpec.setOf(statuses)));
  }

  /** This share of gRPC calls, from 0 to 1, may end with one of these statuses. */
  public ExpectSpec errors(double share, GrpcStatus status, GrpcStatus... more) {
    return errors(share, EnumSet.of(status, more).stream().mapToInt(GrpcStatus::number).toArray());
  }

  /** This share of tasks, from 0 to 1, may end as failed with no other reason. */
  public ExpectSpec failed(double share) {
    return with(Expect::failed, share);
  }

  /** At most this share of requests, from 0 to 1, is cut once written, whoever is to blame. */
  public ExpectSpec resets(double share) {
    return with(Expect::resets, share);
  }

  /** Whether a task may complete more than once. */
  public ExpectSpec duplicates(boolean allowed) {
    return with(Expect::duplicates, allowed);
  }

  ExpectSpec over(ExpectSpec defaults) {
    return new ExpectSpec(defaults.edits.andThen(edits));
  }

  Expect build() {
    return edits.apply(Expect.NOTHING);
  }

  private <T> ExpectSpec with(Editable.Component<Expect, T> key, T value) {
    return new ExpectSpec(edits.andThen(it -> it.with(key, value)));
  }
}
