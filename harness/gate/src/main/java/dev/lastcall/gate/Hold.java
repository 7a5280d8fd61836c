package dev.lastcall.gate;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CountDownLatch;

/** The one step to hold, from the wait for a task until that has been let go. */
final class Hold {
  private static final long ASKING_MILLIS = 100;
  private static final long PASSING_MILLIS = 300;

  private final String route;
  private final String kind;
  private final int nth;
  private final int fromTask;
  private final int untilTask;
  private final CountDownLatch caught = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);
  private final CountDownLatch passed = new CountDownLatch(1);
  private volatile String what = "";
  private volatile boolean hungUp;
  private volatile boolean withheld;

  private Hold(String route, String kind, int nth, int fromTask, int untilTask) {
    this.route = route;
    this.kind = kind;
    this.nth = nth;
    this.fromTask = fromTask;
    this.untilTask = untilTask;
  }

  /** From a route, a kind, a number, the first task that may be held and the first that may not. */
  static Hold of(String[] fields) {
    return new Hold(
        fields[0],
        fields[1],
        Integer.parseInt(fields[2]),
        Integer.parseInt(fields[3]),
        Integer.parseInt(fields[4]));
  }

  /** Takes the step if it is the wanted one, and none has been taken. */
  synchronized boolean catches(String atRoute, String ofKind, int number, int task, String label) {
    boolean wanted =
        caught.getCount() + released.getCount() == 2
            && atRoute.equals(route)
            && ofKind.equals(kind)
            && number == nth
            && (task == Ledger.NO_TASK || (task >= fromTask && task < untilTask));
    if (wanted) {
      what = task + "\t" + label;
      caught.countDown();
    }
    return wanted;
  }

  /** The task and the label of what is held, or nothing if a moment passes without a catch. */
  String awaitCatch() throws InterruptedException {
    return caught.await(ASKING_MILLIS, MILLISECONDS) ? what : "";
  }

  /** Returns whether the bytes may go on. */
  boolean awaitRelease() throws InterruptedException {
    released.await();
    return !withheld;
  }

  /** Ends the hold as if the bytes had never been written. */
  void withhold() {
    withheld = true;
    letGo();
  }

  /** The target has closed the connection whose reply is held. */
  void hangUp() {
    hungUp = true;
  }

  boolean hungUp() {
    return hungUp;
  }

  synchronized void letGo() {
    released.countDown();
  }

  /** Lets go, and gives the dependency a moment to act, so that the outcomes can show that. */
  void release() throws InterruptedException {
    letGo();
    if (caught.getCount() == 0) {
      var unused = passed.await(PASSING_MILLIS, MILLISECONDS);
    }
  }

  void passed() {
    if (released.getCount() == 0) {
      passed.countDown();
    }
  }
}
