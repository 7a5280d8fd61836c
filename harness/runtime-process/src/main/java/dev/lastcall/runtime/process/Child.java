package dev.lastcall.runtime.process;

import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.Programs;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.TargetProcess.Ended;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process and all that it starts. The family ends with the process, as in a container. */
final class Child {
  private static final String MARK = "LASTCALL_CHILD";
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Pattern SIGNAL = Pattern.compile("[A-Z0-9][A-Z0-9+-]*");

  private final Guard guard;
  private final Process process;
  private final OutputStream log;
  private final CompletableFuture<Ended> ended;

  /** The last signal is for a program that leaves things behind when it gets only SIGKILL. */
  Child(ProcessBuilder builder, OutputStream log, String lastSignal) {
    this.log = log;
    String mark = UUID.randomUUID().toString();
    builder.environment().put(MARK, mark);
    guard = new Guard("guard-child.sh", MARK + "=" + mark, lastSignal);
    try {
      process = Programs.startDetached(builder.redirectErrorStream(true));
      guard.tell(Long.toString(process.pid()));
      process.getOutputStream().close();
    } catch (IOException | RuntimeException e) {
      guard.release();
      throw e instanceof SetupException clear
          ? clear
          : new SetupException("Cannot start a process: " + e, e);
    }
    CompletableFuture<Long> output = Waiting.inBackground("output", this::copyOutput);
    ended = Waiting.inBackground("exit", () -> awaitEnd(output));
  }

  /** Starts a process that is killed when its owner closes. */
  static Child start(ProcessBuilder builder, OutputStream log, Resources owner) {
    return owner.add(new Child(builder, log, "KILL"), Child::kill);
  }

  /** Runs a set-up step to its end, and fails with its output unless it succeeds. */
  static void run(String purpose, Duration limit, ProcessBuilder builder, Resources owner) {
    Child child = start(builder, new LogTail(), owner);
    if (child.exitCode(limit).orElse(-1) != 0) {
      throw child.failure("Could not " + purpose);
    }
  }

  /** Waits for the end, and kills the family if time runs out. */
  OptionalInt exitCode(Duration limit) {
    try {
      return Waiting.within(limit, ended).stream().mapToInt(Ended::code).findFirst();
    } finally {
      if (isAlive()) {
        kill();
      }
    }
  }

  /** Waits for a server to be ready, and fails with its output if it dies or takes too long. */
  void awaitReady(String name, BooleanSupplier ready) {
    if (!Waiting.until(Duration.ofSeconds(60), () -> ended.isDone() || ready.getAsBoolean())
        || !isAlive()) {
      kill();
      throw failure(name + " did not start");
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  Stream<ProcessHandle> family() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants());
  }

  CompletableFuture<Ended> ended() {
    return ended;
  }

  void signal(String name) {
    if (isAlive() && !(SIGNAL.matcher(name).matches() && guard.obeys(name)) && isAlive()) {
      throw new SetupException(
          "This machine cannot send the signal " + name + ". Change stop.signal.");
    }
  }

  void kill() {
    List<ProcessHandle> family = isAlive() ? family().toList() : List.of();
    guard.release();
    // Unlike the process's own destroy, a handle's leaves the output open.
    family.forEach(ProcessHandle::destroyForcibly);
    Waiting.within(PATIENCE, ended.handle((end, failure) -> true));
  }

  private long copyOutput() {
    try (InputStream output = process.getInputStream()) {
      return output.transferTo(log);
    } catch (IOException | UncheckedIOException e) {
      process.toHandle().destroyForcibly();
      throw new SetupException("Cannot write the target's log: " + e.getMessage(), e);
    }
  }

  private Ended awaitEnd(CompletableFuture<Long> output) throws InterruptedException {
    int code = process.waitFor();
    long at = System.nanoTime();
    guard.release();
    Waiting.within(PATIENCE, output);
    return new Ended(at, code, false);
  }

  private SetupException failure(String what) {
    return new SetupException(what + ". The end of its output:\n" + log);
  }
}
