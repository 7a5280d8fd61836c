package dev.lastcall.report.figures;

import dev.lastcall.check.MessageCounts;
import dev.lastcall.history.History;
import dev.lastcall.scenario.Words;
import java.util.List;

/** Puts a broker's counts into words. */
final class BrokerLines {
  private BrokerLines() {}

  static List<String> of(MessageCounts counts, History history) {
    String kept =
        "the broker still had %s at the %s"
            .formatted(
                Words.count(counts.kept(), "message"),
                history.firstLife().exit() == null || history.replicated() ? "end" : "exit");
    String parts =
        ": %s never delivered, %s delivered and not acknowledged"
            .formatted(counts.neverDelivered(), counts.deliveredNotAcknowledged());
    String twice = counts.doneTwice() == null ? "" : ", " + counts.doneTwice() + " done twice";
    return List.of(
        counts.kept() == 0 || counts.neverDelivered() == null ? kept : kept + parts,
        "of all messages: %s acknowledged with no outcome, %s dead-lettered%s"
            .formatted(counts.acknowledgedWithNoOutcome(), counts.deadLettered(), twice));
  }
}
