package dev.lastcall.history;

/** A stretch of time. */
public record Span(long from, long to) {}
