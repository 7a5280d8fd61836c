package dev.lastcall.thumbnails;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** One lane of the service, with storage that holds every upload until it is released. */
final class Rig implements AutoCloseable {
  final MemoryStore store = new MemoryStore();
  final SimpleMeterRegistry metrics = new SimpleMeterRegistry();
  final CountDownLatch release = new CountDownLatch(1);
  final List<String> uploads = new CopyOnWriteArrayList<>();
  final Processor processor = new Processor(this::upload, store, new RequestContext());
  final Intake intake = new Intake(store);
  final ThreadPoolExecutor pool;
  final Lane lane;

  Rig(int core, int max, int queue) {
    var workload = new Settings.Workload(Kind.THUMBNAIL, core, max, queue, "http://127.0.0.1");
    lane = new Lane(workload, new Parts(), processor::process, metrics);
    pool = (ThreadPoolExecutor) lane.pool();
  }

  static Task task(String id) {
    return new Task(id, Kind.THUMBNAIL, "request-" + id, "");
  }

  static ConditionFactory await() {
    return Awaitility.await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(2));
  }

  Intake.Answer offer(String id) {
    return intake.offer(lane, task(id));
  }

  void awaitUploads(int count) {
    await().until(() -> uploads.size() == count);
  }

  Shutdown shutdown(Duration drain, Duration handBack) {
    var running =
        new Shutdown.Running(
            intake,
            Executors.newSingleThreadExecutor(),
            List.of(lane),
            processor,
            () -> store.events.add("stop server"),
            this::upload,
            store,
            new Settings.Windows(drain, Duration.ofMinutes(1), handBack));
    return new Shutdown(running);
  }

  private void upload(Task task) throws InterruptedException {
    uploads.add(task.id());
    release.await();
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
