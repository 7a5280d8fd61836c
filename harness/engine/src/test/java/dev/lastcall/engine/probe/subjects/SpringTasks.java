package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.refused;

import dev.lastcall.engine.probe.subjects.SubjectParts.Held;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** An ordinary Spring application's tasks. */
@EnableAsync
@EnableScheduling
@SuppressWarnings("FutureReturnValueIgnored")
public class SpringTasks {
  private static final CountDownLatch TICKS = new CountDownLatch(3);
  private static final CountDownLatch SECONDS = new CountDownLatch(2);

  /** The bean whose methods Spring runs elsewhere. */
  public static class Jobs {
    @Async("pooled")
    public void pooled(Runnable work) {
      work.run();
    }

    @Async("pooled")
    public CompletableFuture<String> promised(Runnable work) {
      work.run();
      return CompletableFuture.completedFuture("done");
    }

    @Async("simple")
    public void simple(Runnable work) {
      work.run();
    }

    @Scheduled(cron = "* * * * * *")
    public void everySecond() {
      SECONDS.countDown();
    }

    @Scheduled(fixedRate = 3_600_000)
    public void hourly() {}

    @Scheduled(fixedDelay = 5)
    public void tick() {
      TICKS.countDown();
      if (TICKS.getCount() > 0) {
        throw new IllegalStateException("Spring logs this and carries on");
      }
    }
  }

  static void run(TaskRequests requests) throws Exception {
    var pooled = new ThreadPoolTaskExecutor();
    pooled.setThreadNamePrefix("pooled-");
    pooled.setTaskDecorator(work -> () -> work.run());
    pooled.setQueueCapacity(20);
    pooled.setWaitForTasksToCompleteOnShutdown(true);
    pooled.setAwaitTerminationSeconds(30);
    var simple = new SimpleAsyncTaskExecutor("simple-");
    simple.setTaskTerminationTimeout(30_000);
    try (var context = new AnnotationConfigApplicationContext()) {
      context.register(SpringTasks.class, Jobs.class);
      context.registerBean("pooled", ThreadPoolTaskExecutor.class, () -> pooled);
      context.registerBean("simple", SimpleAsyncTaskExecutor.class, () -> simple);
      context.refresh();
      Jobs jobs = context.getBean(Jobs.class);
      requests.as(10, () -> jobs.pooled(NOTHING));
      requests.as(11, () -> jobs.pooled(failing("void")));
      requests.as(12, () -> jobs.promised(failing("promised")));
      requests.as(13, () -> pooled.submit(failing("submitted")));
      Held held = new Held();
      requests.as(14, () -> jobs.simple(held));
      held.begun().release();
      held.thread.join();
      Held thrower = new Held();
      requests.as(15, () -> jobs.simple(() -> failAfter(thrower)));
      thrower.begun().release();
      thrower.thread.join();
      TICKS.await();
      SECONDS.await();
    }
    requests.as(16, () -> refused(() -> simple.execute(NOTHING)));
  }

  private static void failAfter(Runnable first) {
    first.run();
    throw new IllegalStateException("simple");
  }
}
