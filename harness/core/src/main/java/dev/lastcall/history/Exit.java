package dev.lastcall.history;

/**
 * The end of the target's process.
 *
 * @param code 128 plus the signal's number if a signal ended it
 * @param outOfMemory whether the container's limit was hit, or the log shows an OutOfMemoryError
 */
public record Exit(long at, int code, boolean outOfMemory) {}
