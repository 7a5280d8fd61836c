package dev.lastcall.files.compose;

import dev.lastcall.scenario.ComposeService;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Settles what only the services together can tell: whose a name is, and which ports are called.
 */
final class ServiceWiring {
  private static final int LAST_PORT = 65_535;

  static Map<String, ComposeService> of(
      List<ComposeService> services, NotHonored notHonored, Predicate<String> starts) {
    List<String> ownNames = services.stream().map(ComposeService::name).toList();
    Set<String> taken = new HashSet<>();
    ownNames.forEach(name -> taken.add(name.toLowerCase(Locale.ROOT)));
    Map<String, ComposeService> wired = new LinkedHashMap<>();
    for (ComposeService service : services) {
      // On one network, a shared name would lead past a fault on either of its owners.
      List<String> names = new ArrayList<>();
      for (String name : service.names()) {
        if (name.equals(service.name()) || taken.add(name.toLowerCase(Locale.ROOT))) {
          names.add(name);
        } else {
          notHonored.add(service.name(), "the name " + name, "another service has it");
        }
      }
      Map<String, ComposeService.Condition> needs = new LinkedHashMap<>(service.dependsOn());
      needs.keySet().retainAll(starts.test(service.name()) ? ownNames : List.of());
      Set<Integer> ports = new LinkedHashSet<>(service.ports());
      Optional.ofNullable(service.database()).ifPresent(database -> ports.add(database.port()));
      names.forEach(name -> services.forEach(caller -> ports.addAll(called(name, caller))));
      wired.put(
          service.name(),
          service
              .with(ComposeService::names, List.copyOf(names))
              .with(ComposeService::dependsOn, needs)
              .with(ComposeService::ports, List.copyOf(ports)));
    }
    return wired;
  }

  /** As in "db:3306", "http://payments/" or DB_HOST beside DB_PORT. */
  private static List<Integer> called(String name, ComposeService caller) {
    String host = Pattern.quote(name);
    String texts = ComposeSecrets.settings(caller).collect(Collectors.joining("\n"));
    List<String> ports = new ArrayList<>();
    Pattern.compile("(?i)(?<![\\w.-])" + host + ":(\\d+)(?![\\w.@])")
        .matcher(texts)
        .results()
        .forEach(address -> ports.add(address.group(1)));
    Pattern.compile("(?i)\\bhttp(s?)://" + host + "(?![\\w.:-])")
        .matcher(texts)
        .results()
        .forEach(url -> ports.add(url.group(1).isEmpty() ? "80" : "443"));
    Map<String, String> env = caller.program().env();
    env.forEach(
        (variable, value) -> {
          if (value.equals(name) && variable.endsWith("HOST")) {
            ports.add(env.getOrDefault(variable.replaceFirst("HOST$", "PORT"), ""));
          }
        });
    return ports.stream()
        .filter(port -> port.matches("[1-9]\\d{0,4}"))
        .map(Integer::valueOf)
        .filter(port -> port <= LAST_PORT)
        .toList();
  }
}
