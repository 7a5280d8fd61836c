package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import kotlin.ResultKt;
import kotlin.Unit;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.CoroutineContext;
import kotlin.coroutines.intrinsics.IntrinsicsKt;
import kotlin.coroutines.jvm.internal.SuspendLambda;
import kotlin.jvm.functions.Function2;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CompletableDeferred;
import kotlinx.coroutines.CompletableDeferredKt;
import kotlinx.coroutines.CoroutineScope;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.DelayKt;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.ExecutorsKt;
import kotlinx.coroutines.GlobalScope;

/** Coroutines that tasks launch, written out as Kotlin's compiler would write them. */
final class CoroutineTasks {
  private interface Step {
    Object run(Continuation<Object> rest);
  }

  private CoroutineTasks() {}

  static void run(TaskRequests requests) throws Exception {
    var next = pool("after-kotlin-");
    var own = pool("kotlin-");
    Step submit = step(() -> next.execute(NOTHING));
    launch(requests, 20, Dispatchers.getIO(), rest -> DelayKt.delay(20, rest), submit).await();
    launch(requests, 21, Dispatchers.getDefault(), step(failing("launched"))).await();
    CompletableDeferred<Object> gate = CompletableDeferredKt.CompletableDeferred(null);
    var waiting = launch(requests, 22, ExecutorsKt.from(own), gate::await, submit);
    own.submit(NOTHING).get();
    requests.as(23, () -> gate.complete(1));
    waiting.await();
    finish(own);
    finish(next);
  }

  private static Step step(Runnable work) {
    return rest -> {
      work.run();
      return Unit.INSTANCE;
    };
  }

  private static CountDownLatch launch(
      TaskRequests requests, int task, CoroutineContext dispatcher, Step... steps)
      throws IOException {
    CountDownLatch done = new CountDownLatch(1);
    requests.as(
        task,
        () ->
            BuildersKt.launch(
                    GlobalScope.INSTANCE, dispatcher, CoroutineStart.DEFAULT, new Body(steps, null))
                .invokeOnCompletion(
                    error -> {
                      done.countDown();
                      return Unit.INSTANCE;
                    }));
    return done;
  }

  @SuppressWarnings({"serial", "unchecked"})
  private static final class Body extends SuspendLambda
      implements Function2<CoroutineScope, Continuation<? super Unit>, Object> {
    private final Step[] steps;
    private int label;

    Body(Step[] steps, Continuation<?> completion) {
      super(2, (Continuation<Object>) completion);
      this.steps = steps;
    }

    @Override
    protected Object invokeSuspend(Object result) {
      ResultKt.throwOnFailure(result);
      while (label < steps.length) {
        if (steps[label++].run(this) == IntrinsicsKt.getCOROUTINE_SUSPENDED()) {
          return IntrinsicsKt.getCOROUTINE_SUSPENDED();
        }
      }
      return Unit.INSTANCE;
    }

    @Override
    public Continuation<Unit> create(Object scope, Continuation<?> completion) {
      return (Continuation<Unit>) (Continuation<?>) new Body(steps, completion);
    }

    @Override
    public Object invoke(CoroutineScope scope, Continuation<? super Unit> completion) {
      return new Body(steps, completion).invokeSuspend(Unit.INSTANCE);
    }
  }
}
