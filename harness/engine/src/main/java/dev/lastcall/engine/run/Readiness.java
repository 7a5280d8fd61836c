package dev.lastcall.engine.run;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Asks the target whether it is ready, and says why if it never is. */
final class Readiness {
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(20);

  private final RunParts parts;
  private final Target.Ready ready;
  private final ReadyRequest request;
  private volatile int lastStatus;

  Readiness(RunParts parts) {
    this.parts = parts;
    ready = parts.scenario.target().ready();
    request = new ReadyRequest(parts.client, ready);
  }

  /** Whether the target can say that it is not ready, other than by closing its port. */
  boolean hasPath() {
    return ready.path() != null;
  }

  boolean ask() throws InterruptedException {
    try {
      lastStatus = request.send(parts.target.readyEndpoint());
      return request.meansReady(lastStatus);
    } catch (IOException notListening) {
      return false;
    }
  }

  /** Returns once the present life is ready. */
  void await(String life) throws InterruptedException {
    Duration startup = parts.scenario.target().startup();
    long deadline = System.nanoTime() + startup.toNanos();
    while (!ask()) {
      if (parts.threads.await(BETWEEN_TRIES, parts::exited)) {
        if (parts.archive.endedTheJvm()) {
          parts.launch();
          continue;
        }
        String tail = parts.log.tail();
        String advice =
            tail.contains("java.instrument") || tail.contains("agent library")
                ? " Its JVM could not load the probe: add the java.instrument module, or set"
                    + " target.probe to false."
                : "";
        throw new SetupException(
            "The target exited with code %s%s, before it was ready.%s\n%s"
                .formatted(parts.ended().code(), life, advice, tail));
      }
      if (System.nanoTime() - deadline > 0) {
        throw new SetupException(
            "The target was not ready%s within %s (target.startup). %s\n%s"
                .formatted(life, Words.time(startup), why(), parts.log.tail()));
      }
    }
  }

  private String why() {
    if (lastStatus != 0) {
      return "GET %s was answered %s. Set target.ready to a path that answers 2xx."
          .formatted(request.path(), lastStatus);
    }
    return wrongPort(parts, parts.target.site().readyPort())
        + (ready.https()
            ? " It was asked over HTTPS: if it speaks plain HTTP here, state target.ready."
            : "");
  }

  /** Why nothing answers on a port, and what to change. */
  static String wrongPort(RunParts parts, int port) {
    Set<Integer> listening = new TreeSet<>(parts.target.listeningPorts());
    if (listening.contains(port)) {
      return "It listens on port %s but gave no HTTP reply. In a container it must bind ${host}, not localhost."
          .formatted(port);
    }
    return "Nothing answered on port %s%s. Pass ${port} and ${host} to the target in target.env or target.args, since a container cannot be reached on localhost, or set target.port to the port that it uses."
        .formatted(
            port,
            listening.isEmpty()
                ? ""
                : "; the target listens on "
                    + listening.stream().map(String::valueOf).collect(Collectors.joining(" and ")));
  }
}
