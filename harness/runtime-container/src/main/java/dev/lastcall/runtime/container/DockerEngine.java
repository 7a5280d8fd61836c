package dev.lastcall.runtime.container;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.AsyncDockerCmd;
import com.github.dockerjava.api.command.SyncDockerCmd;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.NotFoundException;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The Docker engine, behind calls that end even if it stops answering.
 *
 * @param portsAt where the harness reaches published ports
 * @param docker for making the commands that this then sends
 * @param silence how long a ping may go unanswered before the engine counts as lost
 * @param silent whether the last ping did
 */
record DockerEngine(
    String host, String portsAt, DockerClient docker, Duration silence, AtomicBoolean silent) {

  // Docker Desktop takes up to 10 s to wake.
  static final Duration SILENCE = Duration.ofSeconds(30);
  static final Duration FOREVER = Duration.ofDays(365);
  static final String LOOPBACK = "127.0.0.1";

  static final Duration CALL = Duration.ofSeconds(90);
  private static final Duration GLANCE = Duration.ofMillis(500);

  DockerEngine(String host, String portsAt, DockerClient docker, Duration silence) {
    this(host, portsAt, docker, silence, new AtomicBoolean());
  }

  boolean isLocal() {
    return portsAt.equals(LOOPBACK);
  }

  /** The purpose completes "Docker could not". */
  <T> T call(String purpose, Duration limit, Callable<T> call) {
    String late = "Docker could not " + purpose + " in " + Words.time(limit) + ".";
    return await(purpose, limit, Waiting.inBackground("docker", call))
        .orElseThrow(() -> new SetupException(late));
  }

  <T> T get(String purpose, SyncDockerCmd<T> command) {
    return call(purpose, CALL, command::exec);
  }

  void run(String purpose, Runnable work) {
    call(purpose, CALL, Executors.callable(work, true));
  }

  /** Sends a command whose replies come as a stream. */
  <T> ReplyStream<T> stream(String purpose, AsyncDockerCmd<?, T> command, Consumer<T> each) {
    return call(purpose, CALL, () -> command.exec(new ReplyStream<>(each)));
  }

  /** Empty if what the call names is gone, stopped or being removed, or if it has no result. */
  <T> Optional<T> find(String purpose, Supplier<T> call) {
    return call(
        purpose,
        CALL,
        () -> {
          try {
            return Optional.ofNullable(call.get());
          } catch (NotFoundException | ConflictException e) {
            return Optional.empty();
          }
        });
  }

  /** For a command that has nothing left to do if someone else came first. */
  void runIfThere(String purpose, SyncDockerCmd<?> command) {
    var unused = find(purpose, command::exec);
  }

  /** Waits for something that the engine does, for as long as it answers pings. */
  <T> Optional<T> await(String purpose, Duration limit, Future<T> result) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (true) {
      Duration left = Duration.ofNanos(deadline - System.nanoTime());
      Optional<T> value;
      try {
        value = Waiting.within(Collections.min(List.of(left, GLANCE)), result);
      } catch (RuntimeException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw e;
        }
        requireAnswer(purpose);
        throw new SetupException("Docker could not " + purpose + ": " + reason(e), e);
      }
      if (value.isPresent() || deadline - System.nanoTime() <= 0) {
        return value;
      }
      requireAnswer(purpose);
    }
  }

  private void requireAnswer(String purpose) {
    // Once it has been silent, the clean-up must not wait out the whole silence for each container.
    boolean answered =
        Waiting.succeeds("ping", silent.get() ? GLANCE : silence, docker.pingCmd()::exec);
    silent.set(!answered);
    if (!answered) {
      throw new SetupException(
          "The Docker engine at %s stopped answering, so Lastcall could not %s. This says nothing about the target."
              .formatted(host, purpose));
    }
  }

  static String reason(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return Objects.requireNonNullElse(cause.getMessage(), cause.toString())
        .strip()
        .replaceFirst("^Status \\d+: \\{.*\"message\":\"(.*)\"(,\"response\":\\d+)?}$", "$1");
  }
}
