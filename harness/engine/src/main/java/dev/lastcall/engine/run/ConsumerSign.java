package dev.lastcall.engine.run;

import dev.lastcall.engine.broker.Inbox;
import java.util.Optional;

/** A broker's word that the target consumes. */
final class ConsumerSign implements ReadySign {
  private final Inbox inbox;
  private String whyNot = "";

  ConsumerSign(Inbox inbox) {
    this.inbox = inbox;
  }

  @Override
  public boolean shows() throws InterruptedException {
    Optional<String> why;
    // After a restart, the brokers are being watched meanwhile.
    synchronized (inbox) {
      why = inbox.whyNotConsuming();
    }
    whyNot = why.orElse("");
    return why.isEmpty();
  }

  @Override
  public String whyNot() {
    return whyNot;
  }
}
