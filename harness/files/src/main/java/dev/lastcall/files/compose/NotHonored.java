package dev.lastcall.files.compose;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the Compose files say that is not applied. Reports show it, so it never holds a value. */
final class NotHonored {
  private record Setting(String what, String why) {}

  private final Map<Setting, Set<String>> services = new LinkedHashMap<>();

  /** The reason may be empty. */
  void add(String service, String what, String why) {
    services.computeIfAbsent(new Setting(what, why), any -> new TreeSet<>()).add(service);
  }

  /** One for each setting, such as "restart of db, orders". */
  List<String> phrases(Predicate<String> started) {
    List<String> phrases = new ArrayList<>();
    services.forEach(
        (setting, all) -> {
          String names = all.stream().filter(started).collect(Collectors.joining(", "));
          if (!names.isEmpty()) {
            String why = setting.why.isEmpty() ? "" : " (" + setting.why + ")";
            phrases.add(setting.what + " of " + names + why);
          }
        });
    return phrases;
  }
}
