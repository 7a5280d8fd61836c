package dev.lastcall.runtime.container;

import dev.lastcall.engine.artifact.Artifacts;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Target;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What the replicas of one target have in common. Each image is found or built once. */
final class TargetFamily {
  final Containers containers;
  final Resources stage;
  final Artifacts artifacts;

  private final ContainerRuntime runtime;
  private final Map<Artifact, TargetImage> images = new ConcurrentHashMap<>();
  private final AtomicInteger size = new AtomicInteger(1);

  TargetFamily(ContainerRuntime runtime, Containers containers, Resources stage) {
    this.runtime = runtime;
    this.containers = containers;
    this.stage = stage;
    artifacts = new Artifacts(stage);
  }

  TargetImage image(Target target) {
    return images.computeIfAbsent(
        target.artifact(),
        artifact -> new TargetImage(runtime.image(target, artifacts.app(target)), null));
  }

  /** A place for one more replica in the volume of this container. */
  TargetVolume placeBeside(ManagedContainer other) {
    return TargetVolume.sharedWith(other, size.incrementAndGet());
  }
}
