package dev.lastcall.files.incident;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts {@code replay} keys into a scenario as it is written. A scenario holds a replay only as it
 * is played, so the writer cannot name the recording.
 */
record ReplayEdits(
    String workload, Map<String, Object> phase, List<Object> faults, @Nullable String bodyFile) {

  void apply(Map<String, Object> top) {
    Map<String, Object> own =
        top.containsKey("workloads") ? child(child(top, "workloads"), workload) : top;
    own.put("load", List.of(phase));
    if (bodyFile != null) {
      Map<String, Object> submit = child(own.containsKey("submit") ? own : top, "submit");
      submit.remove("body");
      submit.put("body-file", bodyFile);
    }
    if (!faults.isEmpty()) {
      List<Object> all = new ArrayList<>((List<?>) top.getOrDefault("faults", List.of()));
      all.addAll(faults);
      top.put("faults", all);
      // If the faults are new, they still come before these.
      List.of("stop", "expect")
          .forEach(key -> Optional.ofNullable(top.remove(key)).ifPresent(it -> top.put(key, it)));
    }
  }

  @SuppressWarnings("unchecked")
  private static Map<String, Object> child(Map<String, Object> map, String key) {
    return (Map<String, Object>) requireNonNull(map.get(key));
  }
}
