package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import org.jspecify.annotations.Nullable;

/**
 * A periodic task.
 *
 * @param pool an index into the pools
 * @param name the class of the work that it runs
 * @param died when an exception ended its runs, or {@link Micros#NEVER}
 * @param error that exception's class and message
 * @param noticed whether the application then took that exception from the task's future, before
 *     any signal
 * @param scheduled when it was scheduled, or {@link Micros#NEVER} if that is not known
 */
public record Schedule(
    int pool,
    String name,
    long runs,
    long died,
    @Nullable String error,
    boolean noticed,
    long scheduled)
    implements Editable<Schedule> {}
