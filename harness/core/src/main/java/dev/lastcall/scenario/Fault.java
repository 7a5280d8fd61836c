package dev.lastcall.scenario;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Harm done to one dependency.
 *
 * @param length if null, until the target exits, or until every task has its answer in a scenario
 *     without {@code stop}
 */
public record Fault(
    @FileKey("The dependency that it harms.") String target,
    @FileKey(value = "When it starts, from the start of the load.", or = "0s") Duration at,
    @FileKey(name = "for", value = "How long it lasts. Default: to the end.", as = KeyType.LENGTH)
        @Nullable Duration length,
    @FileKey(value = "What it does.", inline = true) Effect effect)
    implements Editable<Fault> {
  static final String NO_END = "can only be true. To end a fault, give it a length with for.";
}
