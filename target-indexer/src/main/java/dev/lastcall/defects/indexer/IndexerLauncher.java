package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.IndexerService;
import org.jspecify.annotations.Nullable;

/** Starts the indexer, with the defect that the variable {@code DEFECT} names, if any. */
public final class IndexerLauncher {
  private IndexerLauncher() {}

  public static void main(String[] args) {
    String defect = System.getenv().getOrDefault("DEFECT", "").strip();
    IndexerParts parts = parts(defect);
    if (parts == null) {
      System.err.println("There is no defect \"" + defect + "\" in this jar. See docs/lessons.md.");
      System.exit(1);
    } else {
      IndexerService.launch(parts);
    }
  }

  private static @Nullable IndexerParts parts(String defect) {
    return switch (defect) {
      case "", "none" -> new IndexerParts();
      case "commit-before-work" -> new CommitBeforeWork();
      case "ack-before-work" -> new AckBeforeWork();
      case "no-final-commit" -> new NoFinalCommit();
      case "channel-closed-early" -> new ChannelClosedEarly();
      case "unbounded-prefetch" -> new UnboundedPrefetch();
      case "blocked-poll-loop" -> new BlockedPollLoop();
      case "rejected-hand-off" -> new RejectedHandOff();
      case "no-commit-on-revoke" -> new NoCommitOnRevoke();
      case "grpc-without-waiting" -> new GrpcWithoutWaiting();
      case "stream-ended-early" -> new StreamEndedEarly();
      default -> null;
    };
  }
}
