package dev.lastcall.indexer;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The work: a PUT to the search index. Doing it twice does no harm, and an interrupt ends it. */
public final class SearchIndex {
  private static final Logger LOG = LoggerFactory.getLogger(SearchIndex.class);
  private static final Pattern ID = Pattern.compile("\\w[\\w.-]{0,99}");
  private static final int ATTEMPTS = 3;
  private static final long PAUSE_MILLIS = 50;

  private final String documents;
  private final Duration timeout;
  private final HttpClient client;

  SearchIndex(URI url, Duration timeout) {
    this.documents = url.toString().replaceFirst("/$", "") + "/documents/";
    this.timeout = timeout;
    this.client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            // The default is an unbounded pool, and nothing that runs here blocks.
            .executor(Runnable::run)
            .build();
  }

  static boolean isId(String text) {
    return ID.matcher(text).matches();
  }

  /** Indexes a document, and says whether that worked. */
  boolean add(String id) throws InterruptedException {
    if (!isId(id)) {
      LOG.warn("A message holds no document id");
      return false;
    }
    boolean added = put(id);
    LOG.info("Document {} is {}", id, state(added));
    return added;
  }

  boolean addPage(String id, int page) throws InterruptedException {
    return put(id + "/pages/" + page);
  }

  /** The word for an outcome, in the log and in a result. */
  static String state(boolean added) {
    return added ? "indexed" : "failed";
  }

  private boolean put(String path) throws InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        putOnce(path);
        return true;
      } catch (IOException | ExecutionException | TimeoutException e) {
        if (attempt == ATTEMPTS) {
          LOG.warn("The index did not take {}: {}", path, e.toString());
          return false;
        }
        Thread.sleep(PAUSE_MILLIS);
      }
    }
  }

  private void putOnce(String path)
      throws IOException, ExecutionException, TimeoutException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(documents + path))
            .PUT(HttpRequest.BodyPublishers.noBody())
            .build();
    Future<HttpResponse<Void>> reply =
        client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
    try {
      // A request's own timeout would end with the reply's headers.
      int status = reply.get(timeout.toMillis(), TimeUnit.MILLISECONDS).statusCode();
      if (status / 100 != 2) {
        throw new IOException("it answered " + status);
      }
    } finally {
      reply.cancel(true);
    }
  }
}
