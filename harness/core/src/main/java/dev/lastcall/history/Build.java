package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the target came from and how it was set up. No check reads it.
 *
 * @param settings what the target was started with, without any secret
 * @param commit the one that the artifact itself names, or null if it names none
 * @param newCommit the same for a rollout's new replicas
 * @param checkout the commit of the checkout that held the scenario, or null if none did
 */
public record Build(
    List<String> settings,
    @Nullable Commit commit,
    @Nullable Commit newCommit,
    @Nullable Commit checkout)
    implements Editable<Build> {

  /** For a history of format 1, which has none of this. */
  public static final Build UNRECORDED =
      new Build(
          List.of("not known: the Lastcall that made the runs did not record them"),
          null,
          null,
          null);
}
