package dev.lastcall.engine.outcome;

/** A task's call that had no reply yet at some moment. Times are {@link System#nanoTime}s. */
public record OpenCall(int task, String dependency, long received, long replied) {}
