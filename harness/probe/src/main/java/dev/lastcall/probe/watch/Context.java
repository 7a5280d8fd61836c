package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thread's stack of frames. It serves as a thread-local that the sampler, an interrupter and the
 * thread's starter can reach too.
 */
final class Context {
  static final WeakIdentityMap<Context> ALL = new WeakIdentityMap<>();

  final Thread thread;
  volatile @Nullable Frame top;

  /** When another thread last interrupted this one, by {@link System#nanoTime}. */
  volatile long interruptedAt = System.nanoTime();

  /** The pool worker that this thread is about to start. */
  @Nullable Thread worker;

  /** What makes the work due that this thread is about to offer. */
  int trigger = Format.AT_ONCE;

  /** An operand that one hook keeps for the next, such as the item about to be removed. */
  @Nullable Object held;

  /** Whether this thread is releasing the worker of a Reactor pipeline that has ended. */
  boolean tidying;

  /** What ended the loop of this timer's thread. */
  @Nullable Throwable fatal;

  /** Whether this thread asks for tasks' messages, or is given them in batches. */
  boolean polls;

  /** The message that such a thread last looked at. Alone, it tells only whose a stack is. */
  volatile @Nullable Frame reading;

  private Context(Thread thread) {
    this.thread = thread;
  }

  static Context of(Thread thread) {
    Context known = ALL.get(thread);
    return known != null ? known : ALL.putIfAbsent(thread, new Context(thread));
  }

  static Context current() {
    return of(Thread.currentThread());
  }

  /** The current thread's, or null if no work that it gives away can be a task's. */
  static @Nullable Context ofGiver() {
    return Receipts.any() ? current() : ALL.get(Thread.currentThread());
  }

  /** The current thread's innermost frame. */
  static @Nullable Frame top() {
    Context context = ALL.get(Thread.currentThread());
    return context == null ? null : context.top;
  }

  /** The current thread's innermost frame, if it is of this kind. */
  static @Nullable Frame top(Frame.Kind kind) {
    Frame frame = top();
    return frame != null && frame.kind == kind ? frame : null;
  }

  /** Ends the current thread's innermost frame, if this owner began it. */
  static @Nullable Frame pop(Frame.Kind kind, Object owner) {
    Context context = ALL.get(Thread.currentThread());
    Frame frame = context == null ? null : context.top;
    if (context == null || frame == null || frame.kind != kind || frame.owner != owner) {
      return null;
    }
    context.top = frame.parent;
    return frame;
  }

  void push(Frame frame) {
    frame.parent = top;
    top = frame;
  }

  int task() {
    Frame frame = top;
    return frame == null ? Format.NO_TASK : frame.task();
  }

  /** The task of work that this thread submits: that of the message it holds, or the thread's. */
  int taskOf(Object work) {
    if (!Receipts.any()) {
      return task();
    }
    Frame frame = top;
    // A poll loop goes on to other things while it seems to be at an item from its own queue.
    return Holdings.task(work, this, polls && frame != null ? frame.ownTask : task());
  }

  /** The innermost job that this thread runs, or null if a request is further in. */
  @Nullable WatchedJob job() {
    for (Frame frame = top; frame != null; frame = frame.parent) {
      Frame.Item item = frame.items;
      if (item != null) {
        return item.job();
      }
      if (frame.kind == Frame.Kind.RUN || frame.kind == Frame.Kind.REQUEST) {
        return frame.job;
      }
    }
    return null;
  }

  /** Every job that this thread runs. */
  List<WatchedJob> jobs() {
    List<WatchedJob> jobs = new ArrayList<>();
    for (Frame frame = top; frame != null; frame = frame.parent) {
      for (Frame.Item item = frame.items; item != null; item = item.earlier()) {
        jobs.add(item.job());
      }
      if (frame.kind == Frame.Kind.RUN && frame.job != null) {
        jobs.add(frame.job);
      }
    }
    return jobs;
  }
}
