package dev.lastcall.engine.dependency.wiremock;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.outcome.JsonText;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a workload's ids in calls. Lastcall's own can stand anywhere. A server's, such as 7, could
 * be any number, so its place is taken from where two trial tasks' ids both stood.
 */
final class CallIds {

  private static final int MOST_TRIALS = 4;
  private static final Pattern LEAD = Pattern.compile("\\D{0,24}\\z");

  /** A field of a call, and its text. The items of a list share a name. */
  private record Field(String name, String text) {}

  /**
   * Where an id stands in a field: after a text that may start the field, and before a mark or the
   * end.
   */
  private record Place(String field, String before, boolean first, String after) {}

  private final TaskIds ids;
  private final int workload;
  private final @Nullable String pointer;
  private Set<Place> places = Set.of();
  private boolean needsAnotherTrial;

  CallIds(TaskIds ids, int workload, @Nullable String pointer) {
    this.ids = ids;
    this.workload = workload;
    this.pointer = pointer;
  }

  /** Looks for the trial tasks' ids if it must, and tells whether ids can be read now. */
  boolean learn(Supplier<List<StubCall>> callsSoFar) {
    if (pointer != null || !ids.serverAssigns(workload) || !places.isEmpty()) {
      return true;
    }
    List<Field> fields = callsSoFar.get().stream().flatMap(CallIds::fields).toList();
    List<String> trials = ids.assignedToTrials(workload);
    List<Set<Place>> found =
        trials.stream().map(id -> placesOf(id, fields)).filter(each -> !each.isEmpty()).toList();
    if (found.size() >= 2) {
      places =
          found.get(found.size() - 1).stream()
              .filter(found.get(found.size() - 2)::contains)
              .collect(Collectors.toSet());
    }
    needsAnotherTrial =
        places.isEmpty()
            && !trials.isEmpty()
            && found.size() == trials.size()
            && trials.size() < MOST_TRIALS;
    return !places.isEmpty();
  }

  boolean needsAnotherTrial() {
    return needsAnotherTrial;
  }

  /** For each id in a call, the ways to read it. */
  Stream<List<String>> in(StubCall call) {
    if (pointer != null) {
      JsonNode value = JsonText.parse(call.body()).at(pointer);
      return leaves("", value).map(field -> List.of(field.text)).distinct();
    }
    if (!ids.serverAssigns(workload)) {
      return call.tasks(ids).mapToObj(task -> List.of(ids.of(task)));
    }
    Set<String> met = new HashSet<>();
    return fields(call)
        .flatMap(
            field ->
                places.stream()
                    .filter(place -> place.field.equals(field.name))
                    .flatMap(place -> at(place, field.text)))
        .filter(readings -> !readings.isEmpty() && met.add(readings.get(0)));
  }

  private static Stream<List<String>> at(Place place, String text) {
    Pattern start = Pattern.compile((place.first ? "^" : "") + Pattern.quote(place.before));
    return start
        .matcher(text)
        .results()
        .map(found -> text.substring(found.end()))
        .map(rest -> ends(rest, place.after));
  }

  /** The id may itself hold the mark that follows it. */
  private static List<String> ends(String rest, String after) {
    return after.isEmpty()
        ? List.of(rest)
        : Pattern.compile(Pattern.quote(after))
            .matcher(rest)
            .results()
            .limit(8)
            .map(mark -> rest.substring(0, mark.start()))
            .toList();
  }

  private static Set<Place> placesOf(String id, List<Field> fields) {
    Pattern whole =
        Pattern.compile("(?<![\\p{L}\\p{N}])" + Pattern.quote(id) + "(?![\\p{L}\\p{N}])");
    Set<Place> places = new HashSet<>();
    for (Field field : fields) {
      for (Matcher found = whole.matcher(field.text); found.find(); ) {
        String before =
            LEAD.matcher(field.text.substring(0, found.start()))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        String after =
            field.text.substring(found.end(), Math.min(field.text.length(), found.end() + 1));
        places.add(new Place(field.name, before, before.length() == found.start(), after));
      }
    }
    return places;
  }

  private static Stream<Field> fields(StubCall call) {
    JsonNode body = JsonText.parse(call.body());
    boolean form = call.headers().getOrDefault("Content-Type", "").contains("urlencoded");
    return Stream.concat(
        Stream.of(new Field("url", decoded(call.url()))),
        body.isContainerNode()
            ? leaves("", body)
            : Stream.of(new Field("body", form ? decoded(call.body()) : call.body())));
  }

  private static Stream<Field> leaves(String name, JsonNode node) {
    if (node.isValueNode()) {
      return Stream.of(new Field(name, node.asText()));
    }
    List<Field> leaves = new ArrayList<>();
    if (node.isArray()) {
      node.forEach(item -> leaves(name + "/*", item).forEach(leaves::add));
    }
    node.fieldNames()
        .forEachRemaining(key -> leaves(name + "/" + key, node.get(key)).forEach(leaves::add));
    return leaves.stream();
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException strayPercent) {
      return text;
    }
  }
}
