package dev.lastcall.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.DynamicMessage;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each way for a call to end is taken as. */
class AnswersIT extends CallCases {
  private final List<Runnable> held = new CopyOnWriteArrayList<>();
  private volatile boolean holding;

  @ParameterizedTest
  @CsvSource({
    "UNAVAILABLE, '', REJECTED",
    "RESOURCE_EXHAUSTED, '', REJECTED",
    "CANCELLED, '', ERRORED",
    "DEADLINE_EXCEEDED, '', ERRORED",
    "UNAVAILABLE, ', rejected: aborted', ERRORED",
    "ABORTED, ', rejected: aborted', REJECTED",
    "ALREADY_EXISTS, ', accepted: [OK, ALREADY_EXISTS]', ACCEPTED"
  })
  void theServersStatusIsItsAnswer(Status.Code code, String keys, Answer answer) throws Exception {
    start(shop((order, reply) -> reply.onError(code.toStatus().asException())));

    assertThat(ending(trial(PLACE + keys).task())).isEqualTo(answer + " null " + code);
  }

  @Test
  void aGracefulStopCutsNothingAndTheRestIsRefused() throws Exception {
    AtomicInteger handled = new AtomicInteger();
    start(
        shop(
            (order, reply) -> {
              if (handled.incrementAndGet() == 100) {
                server.shutdown();
              }
              Shop.ship(order, reply);
            }));
    trial(PLACE, "response", "{rate: 2000/s, for: 200ms}");
    drive();
    answers();
    server.awaitTermination();
    int accepted = driver.answers().count(Answer.ACCEPTED);

    assertThat(answers())
        .extracting(CallCases::ending)
        .isSubsetOf("ACCEPTED null OK", "UNSENT REFUSED 0");
    assertThat(accepted).isEqualTo(handled.get() - 1);
    assertThat(ending(driver.trial(to, 0, 1).join().task())).isEqualTo("UNSENT REFUSED 0");
  }

  @Test
  void aStopThatDoesNotWaitCutsTheCallsInHand() throws Exception {
    holdTwenty(shop(this::shipOrHold));
    server.shutdownNow();

    assertThat(answers()).extracting(CallCases::ending).containsOnly("UNKNOWN ABORTED 0");
  }

  @Test
  void aLimitOnOneConnectionHoldsNoCallBack() throws Exception {
    holdTwenty(shop(this::shipOrHold).maxConcurrentCallsPerConnection(3));
    held.forEach(Runnable::run);

    assertThat(answers()).extracting(CallCases::ending).containsOnly("ACCEPTED null OK");
  }

  @ParameterizedTest
  @CsvSource({
    "REFUSES_THE_STREAM, UNSENT REFUSED 0",
    "GOES_AWAY_BEFORE_IT, UNSENT REFUSED 0",
    "GOES_AWAY_AFTER_IT_AND_CLOSES, UNKNOWN CUT 0",
    "CLOSES, UNKNOWN CUT 0",
    "ANSWERS_AS_A_WEB_SERVER, UNKNOWN GARBLED 0"
  })
  void aCallThatLeftIsRefusedOnlyIfTheServerSaysSo(FrameServer.Way way, String ending)
      throws Exception {
    FrameServer frames = new FrameServer(way);
    opened.push(frames);
    listensOn(frames.port());
    Task task = trial(PLACE + descriptors()).task();

    assertThat(ending(task)).isEqualTo(ending);
    assertThat(task.turnedBack()).isEqualTo(task.answer() == Answer.UNSENT);
    assertThat(frames.calls).as("it is not sent again").hasValue(1);
  }

  @Test
  void aFullExecutorAnswersInternal() throws Exception {
    start(
        shop(Shop::ship)
            .executor(
                job -> {
                  throw new RejectedExecutionException();
                }));

    assertThat(ending(trial(PLACE + descriptors()).task())).isEqualTo("ERRORED null INTERNAL");
  }

  @Test
  void aCallWithNoEndHangs() throws Exception {
    start(shop((order, reply) -> {}));
    Driver.Tried tried = trial(PLACE + descriptors() + ", timeout: 500ms");

    assertThat(ending(tried.task())).isEqualTo("UNKNOWN HUNG 0");
    assertThat(whyNot(tried)).contains("submit.grpc.timeout");
  }

  @Test
  void aStreamThatHasBegunCannotBeRejected() throws Exception {
    start(
        shop(
            (order, reply) -> {
              reply.onNext(Shop.receipt("1", "packing"));
              reply.onError(Status.UNAVAILABLE.asException());
            }));

    assertThat(ending(trial(WATCH).task())).isEqualTo("UNKNOWN ABORTED UNAVAILABLE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          response                                                      | STREAMED
          {response: {ends-with: '"state":"shipped"}'}}                 | null
          {response: {ends-with: '"state":"packing"}'}}                 | ENDED_EARLY
          {response: {contains: '{"orderId":"${id}","state":"packing"'}} | null
          {response: {contains: delivered}}                             | ENDED_EARLY
          """)
  void aStreamIsWholeOnlyIfItEndsAsTheScenarioSays(String outcomes, String doubt) throws Exception {
    start(
        shop(
            (order, reply) -> {
              reply.onNext(Shop.receipt(Shop.idOf(order), "packing"));
              Shop.ship(order, reply);
            }));

    assertThat(ending(trial(WATCH, outcomes, "{burst: 1}").task()))
        .isEqualTo("ACCEPTED " + doubt + " OK");
  }

  @Test
  void aServerThatListensAgainIsCalledAtOnce() throws Exception {
    start(shop(Shop::ship));
    trial(PLACE);
    server.shutdown().awaitTermination();
    assertThat(ending(driver.trial(to, 0, 1).join().task())).isEqualTo("UNSENT REFUSED 0");
    start(
        NettyServerBuilder.forAddress(new InetSocketAddress(to.host(), to.port()))
            .addService(Shop.orders(Shop::ship)));

    assertThat(ending(driver.trial(to, 0, 2).join().task())).isEqualTo("ACCEPTED null OK");
  }

  private void holdTwenty(NettyServerBuilder builder) throws Exception {
    start(builder);
    trial(PLACE);
    holding = true;
    drive();
    await().pollInterval(Duration.ofMillis(10)).until(() -> held.size() == 20);
  }

  private void shipOrHold(DynamicMessage order, StreamObserver<DynamicMessage> reply) {
    if (holding) {
      held.add(() -> Shop.ship(order, reply));
    } else {
      Shop.ship(order, reply);
    }
  }
}
