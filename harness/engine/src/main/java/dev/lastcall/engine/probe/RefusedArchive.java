package dev.lastcall.engine.probe;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hears in the target's output that its JVM will not use or write an archive of classes under an
 * agent. Only the output can tell, since a script may name the archive. Nor can every JVM be told
 * in advance to do without: the options for AOT and for CDS exclude each other.
 */
public final class RefusedArchive implements Consumer<String> {
  /** The JVM reads this after its command line, so it has the last word. */
  private static final String LAST_OPTIONS = "_JAVA_OPTIONS";

  private static final String NO_DUMP = "Must enable AllowArchivingWithJavaAgent";

  private record Refusal(String words, String what, String options) {}

  private static final List<Refusal> REFUSALS =
      List.of(
          new Refusal("AOT cache has aot-linked classes", "use its AOT cache", "-XX:AOTMode=auto"),
          new Refusal("archive file has aot-linked classes", "use its CDS archive", "-Xshare:auto"),
          // Java 17 lacks the second option.
          new Refusal(
              NO_DUMP,
              "write a CDS archive",
              "-XX:+IgnoreUnrecognizedVMOptions -XX:-AutoCreateSharedArchive"
                  + " -XX:ArchiveClassesAtExit="));

  private volatile @Nullable Refusal refusal;
  private volatile boolean fatal;
  private volatile String added = "";

  @Override
  public void accept(String line) {
    for (Refusal known : REFUSALS) {
      if (line.contains(known.words)) {
        refusal = known;
      }
    }
    // An archive that is refused for any other reason would stop the target in production too.
    if (refusal != null && (line.contains("Unable to use ") || line.contains(NO_DUMP))) {
      fatal = true;
    }
  }

  /** Whether the refusal ended the JVM, and a start with {@link #makeOptional} is still untried. */
  public boolean endedTheJvm() {
    return fatal && added.isEmpty();
  }

  /** Changes a launch's environment so that the JVM does without the archive. */
  public void makeOptional(Map<String, String> env, Map<String, String> base) {
    added = requireNonNull(refusal).options;
    String own = env.getOrDefault(LAST_OPTIONS, base.getOrDefault(LAST_OPTIONS, ""));
    env.put(LAST_OPTIONS, (own + " " + added).strip());
  }

  /** What to tell the user, if an archive was refused. */
  public Optional<String> note() {
    String how = added.isEmpty() ? "runs without it" : "was started again with " + added;
    return Optional.ofNullable(refusal)
        .map(
            known ->
                "the JVM cannot %s under the probe, so the target %s. To test the archive too, set target.probe to false"
                    .formatted(known.what, how));
  }
}
