package dev.lastcall.engine.compare;

import dev.lastcall.report.compare.Change;
import java.util.List;
import java.util.stream.Stream;

/** How one measure has changed, and why that is said. */
record Ruling(Change change, List<String> reasons) {
  static final Ruling NO_WORSE = new Ruling(Change.NO_WORSE, List.of());

  static Ruling worse(String why) {
    return new Ruling(Change.WORSE, List.of(why));
  }

  static Ruling notCompared(String why) {
    return new Ruling(Change.NOT_COMPARED, List.of(why));
  }

  /** The worse of the two, with the reasons of both. */
  Ruling and(Ruling other) {
    return new Ruling(
        Change.worst(Stream.of(change, other.change)),
        Stream.concat(reasons.stream(), other.reasons.stream()).toList());
  }
}
