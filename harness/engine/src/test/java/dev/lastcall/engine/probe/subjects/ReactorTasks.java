package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;
import static dev.lastcall.engine.probe.subjects.SubjectParts.refused;
import static dev.lastcall.engine.probe.subjects.SubjectParts.until;

import dev.lastcall.engine.probe.subjects.SubjectParts.Held;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Pipelines that tasks move to Reactor's schedulers. */
@SuppressWarnings("FutureReturnValueIgnored")
final class ReactorTasks {
  private ReactorTasks() {}

  static void run(TaskRequests requests) throws Exception {
    graceful(requests);
    disposed(requests);
    Scheduler parallel = Schedulers.newParallel("parallel", 2);
    Scheduler single = Schedulers.newSingle("single");
    var next = pool("after-reactor-");
    requests.as(
        10, () -> Mono.just(1).publishOn(parallel).doOnNext(n -> next.execute(NOTHING)).block());
    requests.as(
        11,
        () ->
            Flux.range(0, 1000)
                .map(n -> n + 1)
                .subscribeOn(single)
                .publishOn(parallel, 4)
                .filter(n -> n > 0)
                .timeout(Duration.ofHours(1), single)
                .blockLast());
    requests.as(12, () -> Mono.just(1).hide().subscribeOn(single).block());
    requests.as(13, () -> answeredElsewhere().subscribeOn(single).block());
    Mono.when(parallel.disposeGracefully(), single.disposeGracefully()).block();
    finish(next);
  }

  /** The result comes from another thread while the job that subscribed is still running. */
  private static Mono<Integer> answeredElsewhere() {
    return Mono.create(
        sink -> {
          CompletableFuture.runAsync(() -> sink.success(1), pool("elsewhere-"));
          until(Thread.currentThread()::isInterrupted);
        });
  }

  /** The first job ends, and so cancels its own future, after its scheduler was told to stop. */
  private static void graceful(TaskRequests requests) throws Exception {
    Scheduler scheduler = Schedulers.newBoundedElastic(2, 5, "graceful");
    Held held = new Held();
    requests.as(1, () -> Mono.fromRunnable(held).hide().subscribeOn(scheduler).subscribe());
    held.begun();
    requests.as(2, () -> Mono.fromRunnable(NOTHING).subscribeOn(scheduler).subscribe());
    requests.as(3, () -> Mono.fromRunnable(failing("mono")).subscribeOn(scheduler).subscribe());
    CompletableFuture<Void> disposed = scheduler.disposeGracefully().toFuture();
    held.release();
    disposed.get();
  }

  private static void disposed(TaskRequests requests) throws Exception {
    Scheduler scheduler = Schedulers.newBoundedElastic(1, 1, "disposed");
    Held held = new Held();
    requests.as(4, () -> Mono.fromRunnable(held).subscribeOn(scheduler).subscribe());
    held.begun();
    requests.as(5, () -> Mono.fromRunnable(NOTHING).subscribeOn(scheduler).subscribe());
    requests.as(6, () -> refused(() -> scheduler.schedule(NOTHING)));
    scheduler.dispose();
    held.thread.join();
  }
}
