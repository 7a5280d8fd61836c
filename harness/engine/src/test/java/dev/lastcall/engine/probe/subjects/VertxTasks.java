package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;

import dev.lastcall.engine.probe.subjects.SubjectParts.Held;
import io.vertx.core.AbstractVerticle;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.ThreadingModel;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;

/** A Vert.x server, whose handlers run on its event loop or on its workers. */
final class VertxTasks {
  private static volatile Runnable next;

  private VertxTasks() {}

  static void run() throws Exception {
    Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    int port = serve(vertx, ThreadingModel.EVENT_LOOP);
    var after = pool("after-vertx-");
    Held held = new Held();
    CountDownLatch done = new CountDownLatch(4);
    as(port, 30, () -> vertx.executeBlocking(Executors.callable(held)));
    held.begun();
    as(port, 31, () -> vertx.executeBlocking(() -> after.submit(done::countDown)));
    held.release();
    Callable<Object> failing = Executors.callable(failing("blocking"));
    as(port, 32, () -> vertx.executeBlocking(failing, false).onFailure(e -> done.countDown()));
    as(port, 33, () -> vertx.runOnContext(nothing -> done.countDown()));
    as(port, 34, () -> vertx.fileSystem().exists(".").onSuccess(found -> done.countDown()));
    done.await();
    as(serve(vertx, ThreadingModel.WORKER), 35, () -> after.execute(NOTHING));
    finish(after);
    vertx.close().toCompletionStage().toCompletableFuture().get();
  }

  private static void as(int port, int task, Runnable work) throws IOException {
    next = work;
    TaskRequests.send(port, task);
  }

  private static int serve(Vertx vertx, ThreadingModel threads) throws Exception {
    CompletableFuture<Integer> port = new CompletableFuture<>();
    var verticle =
        new AbstractVerticle() {
          @Override
          public void start() {
            vertx
                .createHttpServer()
                .requestHandler(
                    request -> {
                      next.run();
                      request.response().setStatusCode(202).end();
                    })
                .listen(0, "127.0.0.1")
                .onComplete(
                    server -> port.complete(server.actualPort()), port::completeExceptionally);
          }
        };
    vertx.deployVerticle(verticle, new DeploymentOptions().setThreadingModel(threads));
    return port.get();
  }
}
