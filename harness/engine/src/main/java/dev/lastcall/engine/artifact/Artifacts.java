package dev.lastcall.engine.artifact;

import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Target;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a target's replicas run. Each artifact is unpacked once and hashed once. */
public final class Artifacts {
  private final Map<Artifact, JavaApp> apps = new ConcurrentHashMap<>();
  private final Map<List<?>, String> digests = new ConcurrentHashMap<>();
  private final Resources owner;

  public Artifacts(Resources owner) {
    this.owner = owner;
  }

  /** The target's jar or distribution, or null if it is neither. */
  public @Nullable JavaApp app(Target target) {
    return target.isJavaApp()
        ? apps.computeIfAbsent(target.artifact(), it -> JavaApp.of(it, owner))
        : null;
  }

  /** The digest as it was first worked out. A command's covers the files in its arguments. */
  public String digest(Target target, Supplier<String> hash) {
    List<String> args = target.artifact() instanceof Artifact.Command ? target.args() : List.of();
    return digests.computeIfAbsent(List.of(target.artifact(), args), key -> hash.get());
  }
}
