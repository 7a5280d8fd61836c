package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.until;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.function.Function;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Periodic work on Reactor and Netty, each kind on threads that are named after it. */
@SuppressWarnings("FutureReturnValueIgnored")
final class LibrarySweeps {
  private LibrarySweeps() {}

  static void run(TaskRequests requests) throws Exception {
    interval("unheard", ticks -> ticks.map(LibrarySweeps::sweep).subscribe());
    interval("heard", ticks -> ticks.map(LibrarySweeps::sweep).subscribe(n -> {}, e -> {}));
    interval("retried", ticks -> ticks.map(LibrarySweeps::sweep).retry().take(5).subscribe());
    requests.as(
        70, () -> interval("of-task", ticks -> ticks.map(LibrarySweeps::sweep).subscribe()));

    for (String name : new String[] {"unread", "read"}) {
      var loop = new DefaultEventExecutor(new DefaultThreadFactory(name));
      var future = loop.scheduleAtFixedRate(failing(name), 1, 1, MILLISECONDS);
      future.await();
      loop.submit(() -> name.equals("read") ? future.cause() : null).await();
    }
  }

  private static void interval(String name, Function<Flux<Long>, Disposable> subscribe) {
    Scheduler scheduler = Schedulers.newSingle(name);
    Disposable ticking = subscribe.apply(Flux.interval(Duration.ofMillis(1), scheduler));
    until(ticking::isDisposed);
    Flux.just(1).hide().subscribeOn(scheduler).blockLast();
  }

  private static long sweep(long tick) {
    if (tick == 2) {
      throw new IllegalStateException("tick");
    }
    return tick;
  }
}
