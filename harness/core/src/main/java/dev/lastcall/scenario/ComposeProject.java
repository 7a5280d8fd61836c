package dev.lastcall.scenario;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a scenario takes from its Compose files. It is read afresh with the scenario, and never
 * saved.
 *
 * @param others the services besides the target, also those that the scenario replaces
 * @param grace the target's {@code stop_grace_period}
 * @param leftOut short phrases for what is not honored, which never hold a setting's value
 * @param files the Compose files, with those that they include or extend
 * @param secrets the passwords, tokens and keys in the settings
 * @param unwritten the values that came from variables and env files, and so may be secrets too
 */
public record ComposeProject(
    ComposeService target,
    List<ComposeService> others,
    Duration grace,
    List<String> leftOut,
    List<Path> files,
    Set<String> secrets,
    Set<String> unwritten) {

  /** The target and the others. */
  public List<ComposeService> services() {
    return Stream.concat(Stream.of(target), others.stream()).toList();
  }

  /** Whether a service depends on the target, directly or not, and so starts after it. */
  public boolean followsTarget(ComposeService service) {
    return follows(service, target, others);
  }

  /** Every name by which the other service of this name is called, if there is one. */
  public List<String> namesOf(String name) {
    return others.stream()
        .filter(it -> it.name().equals(name))
        .flatMap(it -> it.names().stream())
        .toList();
  }

  /** The services besides the target that may call the one of this name while the load runs. */
  public Stream<ComposeService> otherCallers(String name) {
    List<String> names = namesOf(name);
    return others.stream()
        .filter(it -> !it.name().equals(name) && it.database() == null && !isJob(it))
        .filter(it -> !names.isEmpty() && mayCall(it, names));
  }

  private boolean isJob(ComposeService service) {
    return services().stream()
        .anyMatch(it -> it.dependsOn().get(service.name()) == ComposeService.Condition.COMPLETED);
  }

  /** Code or files of the project's own may hold any address. */
  private static boolean mayCall(ComposeService caller, List<String> names) {
    String settings = caller.program() + " " + caller.dependsOn().keySet();
    return caller.source() instanceof ComposeService.Built
        || caller.mounts().stream()
            .anyMatch(
                it ->
                    it instanceof ComposeService.Mount.Copy
                        || it instanceof ComposeService.Mount.Text)
        || Stream.of(settings.split("[^\\w.-]+")).anyMatch(names::contains);
  }

  /** Whether one service depends on another, directly or through any of these. */
  public static boolean follows(
      ComposeService later, ComposeService first, List<ComposeService> all) {
    Set<String> needs = later.dependsOn().keySet();
    return needs.contains(first.name())
        || all.stream().anyMatch(it -> needs.contains(it.name()) && follows(it, first, all));
  }

  @Override
  public String toString() {
    return services().toString();
  }
}
