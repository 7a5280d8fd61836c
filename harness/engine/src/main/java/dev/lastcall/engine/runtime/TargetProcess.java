package dev.lastcall.engine.runtime;

import dev.lastcall.history.Commit;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The target, over one life or, after a restart, two. Paths are as the target sees them. */
public interface TargetProcess {

  /**
   * What a runtime gives a target, in every life.
   *
   * @param host the address that it should bind: {@code ${host}}
   * @param work a fresh folder that it may write to, whatever user it runs as
   * @param tools another, which will hold the launch's files. Its path has no spaces or commas
   * @param baseEnvironment what it has without the launch's: the image's, or the inherited
   * @param stopSignal the image's STOPSIGNAL, else TERM, as a name without "SIG"
   * @param signalLead the usual time that a signal takes. A planned one is sent that much ahead
   * @param forwarded whether an engine passes requests and output on, and so hides resets
   */
  record Site(
      String host,
      int port,
      int readyPort,
      String work,
      String tools,
      Map<String, String> baseEnvironment,
      String stopSignal,
      Duration signalLead,
      boolean forwarded) {}

  Site site();

  /**
   * "sha256:" and the hash of a Java application's files, the image, or the command and the files
   * that it names.
   */
  String digest();

  /** The commit that a Java application's own jar or an image names. */
  Optional<Commit> commit();

  /** What a Java application's class path names and is not there. */
  List<String> missingFiles();

  /** Starts the first life. If that exits before it is ready, it may be started afresh. */
  void start(Launch launch);

  /** Starts another life on the same files, after the last has exited. Endpoints may change. */
  void restart();

  /**
   * Prepares another replica without starting it. It has this one's work folder, and ports, tools
   * and other files of its own. This one has been started, and may have exited. Replicas may be
   * prepared and started from several threads at once.
   */
  TargetProcess replica(Target target, boolean separateReadyPort);

  /** Where the harness reaches the main port in this life. */
  Endpoint endpoint();

  /** Where the harness asks for readiness in this life. */
  Endpoint readyEndpoint();

  /** The IP addresses that only this life connects from. Empty if it shares them. */
  default Set<String> addresses() {
    return Set.of();
  }

  /** The TCP ports that the target really listens on, or empty if that cannot be told. */
  Set<Integer> listeningPorts();

  /** Whether a forwarded port has a listener behind it, or empty if that cannot be told. */
  default Optional<Boolean> listensOn(int port) {
    return Optional.empty();
  }

  /** The health check of a target that is a Compose service. */
  default Optional<HealthCheck> healthCheck() {
    return Optional.empty();
  }

  /** Sends a signal, named without "SIG", to the main process. Does nothing if it has exited. */
  void signal(String name);

  /** Runs a command beside the target, and returns its exit code, or empty if time ran out. */
  OptionalInt exec(List<String> command, Duration limit);

  /**
   * Completes when this life has ended, nothing that it started is left and its log is delivered.
   * Completes exceptionally if the runtime loses sight of the target.
   */
  CompletableFuture<Ended> ended();

  /** Whether this life's output has ended, which an engine may show well before the exit. */
  default boolean silent() {
    return ended().isDone();
  }

  /** A file of the target's from an offset, or empty if there is none. Works after exit too. */
  Optional<InputStream> read(String path, long offset) throws IOException;

  /**
   * What to start the target with, with every placeholder filled in.
   *
   * @param command the words of a {@code command} target, or what replaces an image's entrypoint,
   *     else empty
   * @param files contents by name, to put into the tools folder, readable by any user
   * @param log takes the standard output and error of every life, from one thread at a time
   */
  record Launch(
      List<String> command,
      List<String> args,
      Map<String, String> env,
      Map<String, byte[]> files,
      OutputStream log) {}

  /**
   * The end of a life.
   *
   * @param nanoTime when the process ended, on the harness's {@link System#nanoTime} clock
   * @param code 128 plus the signal's number if a signal ended it
   * @param oomKilled whether the memory limit was hit
   */
  record Ended(long nanoTime, int code, boolean oomKilled) {}
}
