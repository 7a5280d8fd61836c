package dev.lastcall.engine.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.WarmUpBatch;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Submit;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OutboxTest {
  private static final int TASKS = 40;

  private final TargetClient client = new TargetClient();
  private final Outbox outbox = new Outbox(client.reader());
  private final RunClock clock = RunClock.startingIn(Duration.ZERO);
  private final CompletableFuture<Void> free = new CompletableFuture<>();

  @BeforeEach
  void holdUpTheReader() {
    var held = new CompletableFuture<Void>();
    client
        .reader()
        .submit(
            selector -> {
              held.complete(null);
              free.join();
            });
    held.join();
  }

  @AfterEach
  void close() {
    free.complete(null);
    client.close();
  }

  private Driver queue(Consumer<Dispatch> write) throws InterruptedException {
    var transport =
        (Transport)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Transport.class},
                (proxy, send, args) -> {
                  var task = (Dispatch) args[0];
                  outbox.add(task, () -> write.accept(task));
                  return null;
                });
    Driver driver = WarmUpBatch.of(Submit.Http.to("/"), TASKS).driver(transport);
    driver.drive(new Endpoint("127.0.0.1", 1), clock);
    return driver;
  }

  private List<Task> answers(Driver driver) throws InterruptedException {
    free.complete(null);
    driver.awaitAnswers();
    return driver.tasks(clock.now());
  }

  private static void accept(Dispatch task) {
    task.end(task.now(), Answer.ACCEPTED, null, Dispatch.Reply.NONE);
  }

  @Test
  void aWaitForTheReaderIsTheDriversLag() throws Exception {
    Driver driver = queue(OutboxTest::accept);
    long freed = clock.now();

    assertThat(answers(driver))
        .hasSize(TASKS)
        .allSatisfy(task -> assertThat(task.dispatched()).isGreaterThanOrEqualTo(freed));
  }

  @Test
  void theReaderHasATurnBeforeAllAreWritten() throws Exception {
    Driver driver = queue(OutboxTest::accept);
    var written = new CompletableFuture<Integer>();
    client.reader().submit(selector -> written.complete(driver.answers().count(Answer.ACCEPTED)));

    assertThat(answers(driver)).extracting(Task::answer).containsOnly(Answer.ACCEPTED);
    assertThat(written.get()).isEqualTo(Outbox.BETWEEN_READS);
  }

  @Test
  void aWriteThatThrowsHoldsUpNoOther() throws Exception {
    Driver driver =
        queue(
            task -> {
              accept(task);
              throw new IllegalStateException("on purpose");
            });

    assertThat(answers(driver)).extracting(Task::answer).containsOnly(Answer.ACCEPTED);
  }

  @Test
  void closingEndsTheTasksThatWaitAsUnsentByTheDriver() throws Exception {
    Driver driver = queue(OutboxTest::accept);

    outbox.close();

    assertThat(answers(driver))
        .hasSize(TASKS)
        .allMatch(task -> task.answer() == Answer.UNSENT && task.trouble() == Task.Trouble.DRIVER);
  }
}
