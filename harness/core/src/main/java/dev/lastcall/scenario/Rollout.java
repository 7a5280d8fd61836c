package dev.lastcall.scenario;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each replica in turn, while the load goes on.
 *
 * @param to null if the new replicas run what the old ones do
 * @param surge null for a manifest's, or else 1
 * @param unavailable null for a manifest's, or else 0
 */
public record Rollout(
    @FileKey("What the new replicas run. Default: the same as the old.") @Nullable Version to,
    @FileKey(value = "How many more replicas there may be. Default: 1.", as = KeyType.INTEGER)
        @Nullable Integer surge,
    @FileKey(value = "How many fewer may be ready. Default: 0.", as = KeyType.INTEGER)
        @Nullable Integer unavailable)
    implements Editable<Rollout> {

  /**
   * How the new replicas differ from the old.
   *
   * @param artifact null for the same
   * @param args null for the same
   */
  public record Version(
      @FileKey(value = "What is started.", inline = true, except = "compose")
          @Nullable Artifact artifact,
      @FileKey(value = "Replaces the target's arguments.", as = KeyType.WORD)
          @Nullable List<String> args,
      @FileKey("Variables to add to the target's, or to replace.") Map<String, String> env)
      implements Editable<Version> {

    public Version {
      args = args == null ? null : List.copyOf(args);
      env = Collections.unmodifiableMap(new LinkedHashMap<>(env));
    }
  }

  /** How many more replicas than {@code target.replicas} there may be. */
  public int mostExtra() {
    return Objects.requireNonNullElse(surge, 1);
  }

  /** How many fewer replicas than {@code target.replicas} may be ready. */
  public int mostUnavailable() {
    return Objects.requireNonNullElse(unavailable, 0);
  }

  /** What a new replica of this target runs. */
  public Target applyTo(Target old) {
    if (to == null) {
      return old;
    }
    Map<String, String> env = new LinkedHashMap<>(old.env());
    env.putAll(to.env);
    return old.with(Target::artifact, Objects.requireNonNullElse(to.artifact, old.artifact()))
        .with(Target::args, Objects.requireNonNullElse(to.args, old.args()))
        .with(Target::env, env);
  }
}
