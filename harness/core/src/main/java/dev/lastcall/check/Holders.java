package dev.lastcall.check;

import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Life;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which replicas had each task, and which of them did what a source shows. */
public record Holders(Ledger ledger) {
  /**
   * A sign that a replica had a task.
   *
   * @param sure false if its log only held the task's id
   */
  public record Held(int life, long at, boolean sure) {}

  /** In the order of time. A message that no witness followed has none. */
  public List<Held> of(int index) {
    Task task = ledger.task(index);
    List<Held> all = new ArrayList<>();
    if (!ledger.workload(index).carrier().isBroker()) {
      all.add(new Held(task.life(), task.due(), true));
    } else {
      for (int each = 0; each < ledger.history().lives().size(); each++) {
        int life = each;
        ledger.receipts(index, life).forEach(at -> all.add(new Held(life, at, true)));
      }
    }
    for (Outcome outcome : ledger.outcomes(index)) {
      addIfNew(all, new Held(outcome.life(), outcome.seen(), true));
    }
    for (Sighting line : ledger.sightings(index, Sighting.Kind.NAMED)) {
      addIfNew(all, new Held(line.life(), line.at(), false));
    }
    all.sort(Comparator.comparingLong(Held::at));
    return all;
  }

  private static void addIfNew(List<Held> all, Held held) {
    if (held.life != Life.UNKNOWN
        && all.stream().noneMatch(known -> known.life == held.life && known.at <= held.at)) {
      all.add(held);
    }
  }

  /**
   * The replica behind something that was seen of a task, which is the last to have taken it.
   *
   * @param known the replica that the source itself names, or {@link Life#UNKNOWN}
   */
  Optional<Held> behind(int task, long seen, int known) {
    if (known != Life.UNKNOWN) {
      return Optional.of(new Held(known, seen, true));
    }
    long late = ledger.history().tolerances().late();
    return of(task).stream()
        // A log may name a task just after its work.
        .filter(held -> held.at <= (held.sure ? seen : seen + late))
        .filter(held -> !exitedLongBefore(held.life, seen))
        .reduce((earlier, later) -> later);
  }

  private boolean exitedLongBefore(int life, long time) {
    Exit exit = ledger.history().lives().get(life).exit();
    return exit != null && exit.at() + ledger.history().tolerances().frozen() < time;
  }

  /** Such as "accepted by replica 1 (old), and done again by replica 3 (new)". */
  String story(int task, String what, long seen, int known) {
    History history = ledger.history();
    boolean message = ledger.workload(task).carrier().isBroker();
    List<Held> all = of(task);
    Optional<Held> by = behind(task, seen, known);
    if (all.isEmpty()) {
      return what + " by a replica that no witness names";
    }
    int first = all.get(0).life;
    String began =
        (message ? "taken by " : "accepted by ") + history.nameOf(first) + ", and " + what;
    if (by.isEmpty()) {
      return began + " after its exit";
    }
    // The replica that accepted a task is no witness to who did it.
    if (by.get().life == first && known == Life.UNKNOWN && !message) {
      return began + " by it or by another replica";
    }
    return began
        + " by "
        + history.nameOf(by.get().life)
        + (by.get().sure ? "" : ", going by its log");
  }

  /** The most frequent of some stories, each with its count. */
  static List<String> counted(Stream<String> stories) {
    return stories
        .collect(Collectors.groupingBy(story -> story, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Comparator.comparingLong(each -> -each.getValue()))
        .limit(4)
        .map(each -> Words.some(each.getValue(), "were " + each.getKey()))
        .toList();
  }
}
