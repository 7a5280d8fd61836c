package dev.lastcall.thumbnails;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes each part of the service. Override a method to swap that part. */
public class Parts {
  protected ExecutorService pool(Settings.Workload workload) {
    return bounded(workload, new ThreadPoolExecutor.AbortPolicy());
  }

  protected static ThreadPoolExecutor bounded(
      Settings.Workload workload, RejectedExecutionHandler whenFull) {
    return Pools.bounded(
        workload.name(), workload.workers(), workload.maxWorkers(), workload.queue(), whenFull);
  }

  /** The way in for a pool's tasks. */
  protected Executor entrance(ExecutorService pool) {
    return pool;
  }

  protected TaskStore store(Settings.Database database) {
    return new PostgresStore(PostgresStore.config(database), database.timeout());
  }

  protected RequestContext context() {
    return new RequestContext();
  }

  protected Storage storage(Settings settings, RequestContext context) {
    return new HttpStorage(settings, context);
  }

  protected Processor processor(Storage storage, TaskStore store, RequestContext context) {
    return new Processor(storage, store, context);
  }

  protected Intake intake(Settings settings, TaskStore store) {
    return settings.durableIntake() ? new DurableIntake(store) : new Intake(store);
  }

  protected Runnable sweep(TaskStore store, List<Lane> lanes) {
    return new Sweep(store, lanes);
  }

  protected Runnable shutdown(Shutdown.Running service) {
    return new Shutdown(service);
  }

  /** Arranges for the shutdown to run on SIGTERM and SIGINT. */
  protected void onSignal(Runnable shutdown) {
    Runtime.getRuntime().addShutdownHook(new Thread(shutdown, "shutdown"));
  }
}
