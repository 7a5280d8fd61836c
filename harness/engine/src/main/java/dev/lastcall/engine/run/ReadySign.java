package dev.lastcall.engine.run;

import java.util.Optional;

/** One thing that shows a life of the target to be ready. */
interface ReadySign {
  /** Whether it shows now. It may take a second or two to tell. */
  boolean shows() throws InterruptedException;

  /** Why it has not shown, and what to change. */
  String whyNot();

  /** Why it will never show, if that can be found out. This may take a moment. */
  default Optional<String> whyNever() {
    return Optional.empty();
  }
}
