package dev.lastcall.check;

import java.util.List;
import java.util.function.ToLongFunction;

/** A share that a scenario allows. Replicas have it between them. */
final class Allowance {
  private Allowance() {}

  /** How many of some flaw one life may have, once the others have had theirs. */
  static long of(
      Evidence life, double share, ToLongFunction<Evidence> total, ToLongFunction<Evidence> used) {
    if (!life.isReplica() || share == 0) {
      return Check.shareOf(share, total.applyAsLong(life));
    }
    List<Evidence> all = life.run().replicas();
    long byOthers =
        all.stream()
            .filter(other -> other.view().life() != life.view().life())
            .mapToLong(used)
            .sum();
    return Math.max(0, Check.shareOf(share, all.stream().mapToLong(total).sum()) - byOthers);
  }
}
