package dev.lastcall.indexer;

/** Where a consumer publishes each outcome, before it answers the task's message. */
interface ResultSink {
  ResultSink NONE = (id, added) -> {};

  /** Returns once the broker has confirmed the result. */
  void publish(String id, boolean added) throws InterruptedException;

  default void close() {}

  /** A bad message's text is left out, so nothing here needs escaping. */
  static String json(String id, boolean added) {
    return "{\"id\": \"%s\", \"state\": \"%s\"}"
        .formatted(SearchIndex.isId(id) ? id : "", SearchIndex.state(added));
  }
}
