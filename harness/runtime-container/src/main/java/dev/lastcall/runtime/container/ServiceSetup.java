package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.Bind;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.MountType;
import com.github.dockerjava.api.model.Volume;
import com.github.dockerjava.api.model.VolumeOptions;
import dev.lastcall.engine.runtime.HealthCheck;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.ComposeService.Mount;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a container what its Compose service says. The target and the others get the same. */
record ServiceSetup(ComposeService service, TargetImage image, Function<Mount, String> volumes) {
  private static final Duration USUAL_WAIT = Duration.ofSeconds(30);
  private static final long USUAL_RETRIES = 3;

  /** What the container has been given already wins. A new entrypoint drops the command. */
  void applyTo(CreateContainerCmd create) {
    ComposeService.Program program = service.program();
    if (create.getEntrypoint() == null) {
      Optional.ofNullable(program.entrypoint()).ifPresent(create::withEntrypoint);
      if (create.getCmd() == null || create.getCmd().length == 0) {
        create.withCmd(program.command());
      }
    }
    Map<String, String> env = new LinkedHashMap<>();
    program.env().forEach((name, value) -> env.put(name, name + "=" + value));
    Stream.ofNullable(create.getEnv())
        .flatMap(Stream::of)
        .forEach(it -> env.put(it.split("=", 2)[0], it));
    create.withEnv(List.copyOf(env.values()));
    Optional.ofNullable(program.user()).ifPresent(create::withUser);
    Optional.ofNullable(program.workingDir()).ifPresent(create::withWorkingDir);
    Optional.ofNullable(program.hostname()).ifPresent(create::withHostName);
    HostConfig host =
        requireNonNull(create.getHostConfig())
            .withInit(program.init())
            .withPidsLimit(service.allowance().processes())
            .withShmSize(service.allowance().sharedMemory());
    addMounts(host);
  }

  /** Podman heeds "no copy" only in a bind, whose path can have no colon. */
  private void addMounts(HostConfig host) {
    Map<String, String> inMemory = new HashMap<>();
    List<Bind> binds = new ArrayList<>();
    List<com.github.dockerjava.api.model.Mount> withColon = new ArrayList<>();
    for (Mount mount : service.mounts()) {
      if (mount instanceof Mount.InMemory tmpfs) {
        inMemory.put(tmpfs.path(), tmpfs.options());
      } else if (ServiceFiles.isVolume(mount)) {
        String volume = volumes.apply(mount);
        Boolean noCopy = mount instanceof Mount.Copy ? true : null;
        if (mount.path().contains(":")) {
          withColon.add(
              new com.github.dockerjava.api.model.Mount()
                  .withType(MountType.VOLUME)
                  .withSource(volume)
                  .withTarget(mount.path())
                  .withVolumeOptions(new VolumeOptions().withNoCopy(noCopy)));
        } else {
          binds.add(new Bind(volume, new Volume(mount.path()), noCopy));
        }
      }
    }
    host.withBinds(binds).withMounts(withColon).withTmpFs(inMemory);
  }

  /** The file's check, with the image's values where it states none. */
  Optional<HealthCheck> healthCheck() {
    ComposeService.Health own = service.health();
    ComposeService.Health usual = image.health();
    List<String> test = own.test().isEmpty() ? usual.test() : own.test();
    if (test.size() < 2) {
      return Optional.empty();
    }
    List<String> words = test.subList(1, test.size());
    Duration timeout = firstOf(own.timeout(), usual.timeout(), USUAL_WAIT);
    return Optional.of(
        new HealthCheck(
            test.get(0).equals("CMD") ? words : List.of("/bin/sh", "-c", String.join(" ", words)),
            timeout,
            firstOf(own.interval(), usual.interval(), USUAL_WAIT)
                .multipliedBy(firstOf(own.retries(), usual.retries(), USUAL_RETRIES))
                .plus(firstOf(own.startPeriod(), usual.startPeriod(), Duration.ZERO))
                .plus(timeout)));
  }

  /** To Docker, a time of zero is one that is not set. */
  private static <T> T firstOf(@Nullable T own, @Nullable T ofImage, T usual) {
    return Stream.of(own, ofImage)
        .filter(it -> it != null && !Duration.ZERO.equals(it))
        .findFirst()
        .orElse(usual);
  }
}
