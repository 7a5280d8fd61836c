package dev.lastcall.engine.run;

import dev.lastcall.engine.broker.Inbox;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.SetupStep;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Waits for every sign that the target is ready, and says why if it never is. */
final class Readiness {
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(20);

  private static final Duration BETWEEN_SURVEYS = Duration.ofSeconds(3);

  private final RunParts parts;
  private final List<ReadySign> signs = new ArrayList<>();

  Readiness(RunParts parts) {
    this(parts, inbox -> new ConsumerSign(inbox, parts.scenario.target()));
  }

  /** With this sign for each broker's word that it consumes. */
  Readiness(RunParts parts, Function<Inbox, ReadySign> consuming) {
    this.parts = parts;
    Target.Ready ready = parts.scenario.target().ready();
    if (ready.log() != null) {
      signs.add(new LogSign(parts.log, ready.log()));
    }
    if (ready.tcp()) {
      signs.add(new TcpSign(parts.target, () -> wrongPort(parts, parts.target.site().readyPort())));
    }
    if (ready.path() != null || (ready.usesHttp() && isCalled(parts.scenario))) {
      signs.add(new HttpSign(parts));
    }
    if (ready.grpc() || (!ready.isStated() && takesGrpc(parts.scenario))) {
      signs.add(new GrpcSign(parts));
    }
    if (!ready.isStated()) {
      parts.target.healthCheck().ifPresent(check -> signs.add(new HealthSign(parts.target, check)));
    }
    for (int w = 0; w < parts.scenario.workloads().size(); w++) {
      if (parts.driver.transport(w) instanceof Inbox inbox) {
        signs.add(consuming.apply(inbox));
      }
    }
  }

  private static boolean takesGrpc(Scenario scenario) {
    return scenario.workloads().stream().anyMatch(it -> it.submit().carrier() == Carrier.GRPC);
  }

  /** Whether it gets HTTP requests. A target that only consumes needs no port. */
  private static boolean isCalled(Scenario scenario) {
    return scenario.setup().stream().anyMatch(SetupStep.Request.class::isInstance)
        || scenario.workloads().stream()
            .anyMatch(
                it ->
                    (it.submit().broker() == null && it.submit().carrier() != Carrier.GRPC)
                        || it.outcomes().source() instanceof Outcomes.Status);
  }

  /**
   * The sign by which a target can say that it is no longer ready. A log line cannot be taken back,
   * and a port says nothing of the connections that are already open.
   */
  static Optional<ReadySign> withdrawable(RunParts parts) {
    Target.Ready ready = parts.scenario.target().ready();
    if (ready.grpc()) {
      return Optional.of(new GrpcSign(parts));
    }
    return ready.path() == null ? Optional.empty() : Optional.of(new HttpSign(parts));
  }

  /** Returns once the present life is ready. */
  void await(String life) throws InterruptedException {
    Duration startup = parts.scenario.target().startup();
    long deadline = System.nanoTime() + startup.toNanos();
    long surveyed = System.nanoTime();
    for (ReadySign awaited = firstAbsent(); awaited != null; awaited = firstAbsent()) {
      if (parts.threads.await(BETWEEN_TRIES, parts::exited)) {
        if (parts.launcher.archive.endedTheJvm()) {
          parts.log.lifeBegins();
          parts.launcher.launch();
          continue;
        }
        throw new SetupException(
            "%s exited with code %s%s, before it was ready.%s\n%s"
                .formatted(
                    subject(),
                    parts.ended().code(),
                    life,
                    StartAdvice.from(parts),
                    parts.log.cause()));
      }
      boolean late = System.nanoTime() - deadline > 0;
      if (late || System.nanoTime() - surveyed > BETWEEN_SURVEYS.toNanos()) {
        Optional<String> never = awaited.whyNever();
        if (never.isPresent()) {
          throw new SetupException(
              "The target cannot be asked whether it is ready. " + never.get());
        }
        surveyed = System.nanoTime();
      }
      if (late) {
        throw new SetupException(
            "%s was not ready%s within %s (target.startup). %s\n%s"
                .formatted(
                    subject(), life, Words.time(startup), awaited.whyNot(), parts.log.cause()));
      }
    }
  }

  private String subject() {
    return Character.toUpperCase(parts.name.charAt(0)) + parts.name.substring(1);
  }

  private @Nullable ReadySign firstAbsent() throws InterruptedException {
    for (ReadySign sign : signs) {
      if (!sign.shows()) {
        return sign;
      }
    }
    return null;
  }

  /** Why nothing answers on a port, and what to change. */
  static String wrongPort(RunParts parts, int port) {
    Set<Integer> listening = new TreeSet<>(parts.target.listeningPorts());
    if (listening.contains(port)) {
      return "It listens on port %s but gave no %s reply. In a container it must bind ${host}, not localhost."
          .formatted(
              port,
              takesGrpc(parts.scenario)
                      && !isCalled(parts.scenario)
                      && parts.scenario.target().ready().path() == null
                  ? "gRPC"
                  : "HTTP");
    }
    String others = listening.stream().map(String::valueOf).collect(Collectors.joining(" and "));
    return listening.isEmpty()
        ? "Nothing answered on port %s. Pass ${port} and ${host} to the target in target.env or target.args, since a container cannot be reached on localhost, or set target.port to the port that it uses."
            .formatted(port)
        : "Nothing answered on port %s; the target listens on %s. Set target.port to the port that it uses, or pass it ${port} in target.env or target.args."
            .formatted(port, others);
  }
}
