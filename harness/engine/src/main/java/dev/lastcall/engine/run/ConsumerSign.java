package dev.lastcall.engine.run;

import dev.lastcall.engine.broker.Inbox;
import dev.lastcall.scenario.Target;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A broker's word that the target consumes. */
final class ConsumerSign implements ReadySign {
  private static final Duration AFTER_OTHER_SIGNS = Duration.ofSeconds(2);

  private final Inbox inbox;

  /** How long a consumer gets to show itself, before it is taken for one that never does. */
  private final Duration patience;

  private @Nullable Long firstAsked;
  private String whyNot = "";

  ConsumerSign(Inbox inbox, Target target) {
    this.inbox = inbox;
    patience = target.ready().isStated() ? AFTER_OTHER_SIGNS : target.startup().dividedBy(2);
  }

  @Override
  public boolean shows() throws InterruptedException {
    if (firstAsked == null) {
      firstAsked = System.nanoTime();
    }
    boolean overdue = System.nanoTime() - firstAsked > patience.toNanos();
    // After a restart, the brokers are being watched meanwhile.
    synchronized (inbox) {
      Optional<String> why = inbox.whyNotConsuming();
      whyNot = why.orElse("");
      return why.isEmpty() || (overdue && inbox.mayConsumeUnseen());
    }
  }

  @Override
  public String whyNot() {
    return whyNot;
  }
}
