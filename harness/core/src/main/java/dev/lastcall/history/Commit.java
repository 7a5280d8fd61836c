package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import org.jspecify.annotations.Nullable;

/**
 * A commit, and where it was read.
 *
 * @param id in hexadecimal
 * @param dirty whether there were uncommitted changes, or null if the source does not say
 */
public record Commit(String id, String source, @Nullable Boolean dirty)
    implements Editable<Commit> {}
