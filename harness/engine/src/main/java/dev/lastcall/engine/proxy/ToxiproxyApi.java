package dev.lastcall.engine.proxy;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Words;
import eu.rekawek.toxiproxy.HttpClient;
import eu.rekawek.toxiproxy.ToxiproxyClient;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;

/**
 * toxiproxy-java under a deadline. It has no timeouts and ignores interrupts, so its calls are made
 * on daemon threads, which the caller can abandon.
 */
final class ToxiproxyApi {
  static final Duration DEADLINE = Duration.ofSeconds(10);

  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(Waiting.daemons(DirectConnections.THREAD));

  final ToxiproxyClient client;

  /** The client's own connection, for the two requests that it cannot make by itself. */
  final HttpClient http;

  private final Duration deadline;
  private volatile boolean frozen;

  interface Request {
    void send() throws IOException;
  }

  ToxiproxyApi(Endpoint api, Duration deadline) {
    this.deadline = deadline;
    client = new ToxiproxyClient(api.host(), api.port());
    DirectConnections.install();
    try {
      var field = ToxiproxyClient.class.getDeclaredField("httpClient");
      field.setAccessible(true);
      http = (HttpClient) field.get(client);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Lastcall is built with another version of toxiproxy-java", e);
    }
  }

  void run(Request request) {
    call(
        () -> {
          request.send();
          return true;
        });
  }

  /**
   * Once a call has timed out every other fails at once, so that the run ends without more waits.
   */
  <T> T call(Callable<T> request) {
    Optional<T> answer =
        frozen ? Optional.empty() : Waiting.within(deadline, THREADS.submit(() -> send(request)));
    if (answer.isEmpty()) {
      frozen = true;
      throw lost(new TimeoutException("no answer in " + Words.time(deadline)));
    }
    return answer.get();
  }

  private static <T> T send(Callable<T> request) {
    try {
      return request.call();
    } catch (Exception e) {
      throw lost(e);
    }
  }

  private static ServerLost lost(Exception cause) {
    return new ServerLost("Toxiproxy", cause);
  }
}
