package dev.lastcall.history;

/** The moment at which a broker's client handed a task's message to the target's code. */
public record Receipt(int task, long at) {}
