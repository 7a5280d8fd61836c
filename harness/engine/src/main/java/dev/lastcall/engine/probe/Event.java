package dev.lastcall.engine.probe;

/** One entry of an event file, at a time on the run's clock. Its type says what the rest means. */
record Event(int type, long time, int subject, int detail, String text) {}
