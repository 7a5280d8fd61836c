package dev.lastcall.engine.artifact;

import dev.lastcall.engine.runtime.Runtimes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A service may behave otherwise on an older Java, as Spring's virtual threads do on 17. */
public final class ReleaseNotice {
  private static final Set<Integer> told = ConcurrentHashMap.newKeySet();

  private ReleaseNotice() {}

  /** Says once that the classes have chosen an older Java than the one that the user runs. */
  public static void chosen(int release) {
    if (release < Runtime.version().feature() && told.add(release)) {
      Runtimes.tell(
          "The target runs on Java %s, going by its classes. If production runs a later one, set target.java."
              .formatted(release));
    }
  }
}
