package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import org.jspecify.annotations.Nullable;

/**
 * Kotlin's coroutines. A job is one stretch between suspensions. Any thread may resume a coroutine,
 * even another task's, so the coroutine itself remembers its task.
 */
final class Coroutines {
  private static final String PACKAGE = "kotlinx.coroutines.";
  private static final String FIRST_OR_YIELDED = PACKAGE + "internal.DispatchedContinuation";
  private static final PrivateField DELEGATE = new PrivateField("delegate");
  private static final PrivateField CONTINUATION = new PrivateField("continuation");
  private static final PrivateField COMPLETION = new PrivateField("completion");
  private static final PrivateField PARALLELISM = new PrivateField("parallelism");
  private static final PrivateField CORE_SIZE = new PrivateField("corePoolSize");
  private static final PrivateField LIMITED = new PrivateField("default");

  private static final WeakIdentityMap<Integer> TASKS = new WeakIdentityMap<>();
  private static final WeakIdentityMap<WatchedPool> POOLS = new WeakIdentityMap<>();

  private static final Subtypes IS_RESUMED = new Subtypes(PACKAGE + "CancellableContinuationImpl");
  private static final Subtypes IS_FRAME =
      new Subtypes("kotlin.coroutines.jvm.internal.BaseContinuationImpl");

  /**
   * Gives the thread the coroutine's task for as long as it dispatches the coroutine.
   *
   * @param own whether the dispatcher has a queue of its own, and no executor to do the rest
   */
  static void dispatching(@Nullable Object block, Object dispatcher, boolean own) {
    Context context = Context.current();
    Frame outer = context.top;
    boolean passedOn = outer != null && outer.kind == Frame.Kind.OFFER && outer.work == block;
    Object coroutine = block == null || passedOn ? null : coroutine(block);
    int task =
        block == null || coroutine == null ? context.task() : task(coroutine, block, context);
    context.push(new Frame(Frame.Kind.OFFER, dispatcher, block, task, null));
    if (own && block != null && coroutine != null && task != Format.NO_TASK) {
      WatchedJob job = WatchedJob.of(block, pool(dispatcher), context);
      if (job.carried != Format.NO_TASK) {
        Offers.enter(Pending.ELSEWHERE, block, dispatcher, job);
      }
    }
  }

  static void dispatched(Object dispatcher, boolean threw) {
    Frame offer = Context.top(Frame.Kind.OFFER);
    if (offer != null && offer.job != null) {
      Offers.leave(dispatcher, threw);
    }
    Context.pop(Frame.Kind.OFFER, dispatcher);
  }

  private static int task(Object coroutine, Object block, Context context) {
    Integer known = TASKS.get(coroutine);
    if (known != null) {
      return known;
    }
    int task = context.taskOf(block);
    return task == Format.NO_TASK || !block.getClass().getName().equals(FIRST_OR_YIELDED)
        ? Format.NO_TASK
        : TASKS.putIfAbsent(coroutine, task);
  }

  /** What the block's outermost function completes, or null if the block is a plain runnable. */
  private static @Nullable Object coroutine(Object block) {
    Object link = IS_RESUMED.get(block.getClass()) ? DELEGATE.of(block) : block;
    if (link == null || !link.getClass().getName().equals(FIRST_OR_YIELDED)) {
      return null;
    }
    link = CONTINUATION.of(link);
    while (link != null && IS_FRAME.get(link.getClass())) {
      link = COMPLETION.of(link);
    }
    return link;
  }

  /** They share their threads, so they go by their own names, and none can be shut down. */
  private static WatchedPool pool(Object dispatcher) {
    WatchedPool known = POOLS.get(dispatcher);
    if (known != null) {
      return known;
    }
    int size =
        switch (dispatcher.getClass().getSimpleName()) {
          case "DefaultIoScheduler" -> PARALLELISM.intOf(requireNonNull(LIMITED.of(dispatcher)));
          case "LimitedDispatcher" -> PARALLELISM.intOf(dispatcher);
          default -> CORE_SIZE.intOf(dispatcher);
        };
    WatchedPool pool = new WatchedPool("COMMON", WatchedPool.UNBOUNDED).describe(size, size, "");
    return POOLS.putIfAbsent(dispatcher, pool.nameForNow(dispatcher.toString()));
  }
}
