package dev.lastcall.scenario;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Harm done to one dependency.
 *
 * @param length how long it lasts; if null, until the target exits, or until every task has its
 *     answer in a scenario without {@code stop}
 */
public record Fault(String target, Duration at, @Nullable Duration length, Effect effect) {}
