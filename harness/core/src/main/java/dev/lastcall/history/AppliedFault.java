package dev.lastcall.history;

/**
 * A fault as it really happened.
 *
 * @param began {@link Micros#NEVER} if the run ended first
 * @param touched whether any of the target's traffic met it
 */
public record AppliedFault(
    String target, String effect, long planned, long began, long ended, boolean touched) {}
