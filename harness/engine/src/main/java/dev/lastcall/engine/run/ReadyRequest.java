package dev.lastcall.engine.run;

import dev.lastcall.engine.http.TargetClient;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** The request for readiness. Wherever a redirect points, only the one endpoint is called. */
record ReadyRequest(TargetClient client, Target.Ready ready, boolean onTasksPort) {
  private static final Duration TIMEOUT = Duration.ofSeconds(2);
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  /** The kubelet gives up after as many. */
  private static final int MOST_REQUESTS = 10;

  String path() {
    return ready.path() == null ? "/" : ready.path();
  }

  /** Whether it is sent in the tasks' own protocol. */
  boolean asTasks() {
    return onTasksPort && (client.protocol().isTls() || !ready.https());
  }

  /** The status of the last reply. */
  int send(Endpoint to) throws IOException, InterruptedException {
    String path = path();
    for (int sent = 0; sent < MOST_REQUESTS; sent++) {
      TargetClient.Reply reply =
          asTasks()
              ? client.get(to, path, ready.headers(), TIMEOUT)
              : client.get(to, ready.https(), path, ready.headers(), TIMEOUT);
      Optional<String> next = redirect(to, path, reply);
      if (next.isEmpty()) {
        return reply.status();
      }
      path = next.get();
    }
    throw new IOException("too many redirects");
  }

  boolean meansReady(int status) {
    return ready.path() == null || (status >= 200 && status < (ready.redirects() ? 400 : 300));
  }

  private Optional<String> redirect(Endpoint to, String path, TargetClient.Reply reply) {
    if (!ready.redirects() || !REDIRECTS.contains(reply.status()) || reply.location() == null) {
      return Optional.empty();
    }
    try {
      URI asked = new URI(to.url() + path);
      URI next = asked.resolve(new URI(reply.location()));
      String query = next.getRawQuery() == null ? "" : "?" + next.getRawQuery();
      return asked.getRawAuthority().equals(next.getRawAuthority())
          ? Optional.of(next.getRawPath().replaceFirst("^/*", "/") + query)
          : Optional.empty();
    } catch (URISyntaxException cannotBeFollowed) {
      return Optional.empty();
    }
  }
}
