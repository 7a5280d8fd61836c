package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.Mount;
import com.github.dockerjava.api.model.MountType;
import com.github.dockerjava.api.model.Volume;
import com.github.dockerjava.api.model.VolumesFrom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A replica's place in the volume that holds the work folder. The volume has no name, so it goes
 * with the last container that uses it, whoever removes them and in whatever order.
 *
 * @param home the folder of its tools and its application
 * @param from the container whose volume it shares, or null for the first
 * @param unshared where that container has other volumes, which its image asked for
 */
record TargetVolume(String home, @Nullable String from, List<String> unshared) {
  static final TargetVolume FIRST = new TargetVolume(TargetFiles.ROOT, null, List.of());

  static TargetVolume sharedWith(ManagedContainer other, int number) {
    return new TargetVolume(
        TargetFiles.ROOT + "/replica-" + number,
        other.name(),
        other.calls().inspect().getMounts().stream()
            .map(mount -> requireNonNull(mount.getDestination()).getPath())
            .filter(path -> !path.equals(TargetFiles.ROOT))
            .toList());
  }

  String tools() {
    return home + "/tools";
  }

  /** The folders that it must make. */
  List<String> folders() {
    return List.of(from == null ? TargetFiles.WORK : home, tools());
  }

  void applyTo(CreateContainerCmd create) {
    if (from == null) {
      create.withVolumes(new Volume(TargetFiles.ROOT));
      return;
    }
    // A container can only take all of another's volumes, so fresh ones cover the rest.
    requireNonNull(create.getHostConfig())
        .withVolumesFrom(new VolumesFrom(from))
        .withMounts(
            unshared.stream()
                .map(path -> new Mount().withType(MountType.VOLUME).withTarget(path))
                .toList());
  }
}
