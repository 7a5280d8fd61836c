package dev.lastcall.thumbnails;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** Uploads with the JDK's client, whose calls an interrupt ends at once. */
final class HttpStorage implements Storage {
  private final Settings settings;
  private final RequestContext context;
  private final ThreadGroup threads = new ThreadGroup("storage");
  private final HttpClient client;

  HttpStorage(Settings settings, RequestContext context) {
    this.settings = settings;
    this.context = context;
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(settings.storageTimeout())
            // The default is an unbounded pool, and nothing that runs here blocks.
            .executor(Runnable::run);
    if (Stream.of(Kind.values()).allMatch(kind -> settings.of(kind).url().startsWith("http:"))) {
      // The client would otherwise load the trust store and every cipher, which slows the start.
      builder.sslContext(new SSLContext(null, null, "none") {}).sslParameters(new SSLParameters());
    }
    // The client's selector thread joins the group of whoever builds it, where close() finds it.
    client =
        CompletableFuture.supplyAsync(builder::build, work -> new Thread(threads, work).start())
            .join();
  }

  @Override
  public void put(Task task) throws IOException, InterruptedException {
    String path = task.kind().path() + "/" + task.id();
    Duration timeout = settings.storageTimeout();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(settings.of(task.kind()).url() + path))
            .timeout(timeout)
            .PUT(HttpRequest.BodyPublishers.ofByteArray(Base64.getDecoder().decode(task.image())));
    String requestId = context.current();
    if (requestId != null) {
      request.header(RequestContext.HEADER, requestId);
    }
    int status = client.send(request.build(), head -> new DiscardedBody(timeout)).statusCode();
    if (status / 100 != 2) {
      throw new IOException("storage answered " + status);
    }
  }

  /** Java 17's client has no close(), and its selector thread would hold up the exit by 300 ms. */
  @Override
  public void close() {
    threads.interrupt();
  }
}
