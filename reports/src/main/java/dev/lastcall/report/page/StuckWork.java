package dev.lastcall.report.page;

import dev.lastcall.history.StackSample;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.Set;

/**
 * Threads that were stuck at the same frames.
 *
 * @param number its place on the page, from 1
 */
record StuckWork(int number, List<StuckThreads.Worker> workers) {
  private static final int MOST_LISTED = 50;

  /** A line of a stack. {@code platform} is true of the JDK's and the usual libraries'. */
  record Frame(String text, boolean platform) {}

  String count() {
    return Words.count(workers.size(), "thread");
  }

  List<StuckThreads.Worker> listed() {
    return workers.subList(0, Math.min(workers.size(), MOST_LISTED));
  }

  String unlisted() {
    return workers.size() > MOST_LISTED ? "and " + (workers.size() - MOST_LISTED) + " more" : "";
  }

  List<Frame> frames() {
    StackSample stack = workers.get(0).stack();
    Set<String> own = Set.copyOf(stack.ownFrames());
    return stack.frames().stream().map(text -> new Frame(text, !own.contains(text))).toList();
  }

  /** The innermost frames of the user's own code, which is where to look first. */
  List<Frame> culprits() {
    List<Frame> frames = frames();
    List<Frame> own = frames.stream().filter(frame -> !frame.platform()).toList();
    return (own.isEmpty() ? frames : own).stream().limit(3).toList();
  }
}
