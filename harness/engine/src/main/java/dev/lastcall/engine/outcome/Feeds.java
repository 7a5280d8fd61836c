package dev.lastcall.engine.outcome;

import dev.lastcall.history.Outcome;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The open sources of one kind, the outcomes or {@code once}, and the book that they fill. */
final class Feeds {

  final OutcomeBook book;
  final List<Feed> all = new ArrayList<>();

  private final List<Workload> workloads;

  /** Workloads share a source that they state alike. */
  private record Key(Outcomes.Source source, Map<String, State> states, int owner) {}

  Feeds(
      Sources sources, List<DependencyObserver> dependencies, boolean once, WordingBook wordings) {
    workloads = sources.scenario().workloads();
    book = new OutcomeBook(sources.ids(), workloads.size());
    Map<Key, Set<Integer>> shared = new LinkedHashMap<>();
    for (int w = 0; w < workloads.size(); w++) {
      Outcomes outcomes = workloads.get(w).outcomes();
      Outcomes.Source source = once ? outcomes.once() : outcomes.source();
      if (source != null && !(source instanceof Outcomes.Response)) {
        // Where a call holds a server's id is learned for each workload.
        int owner = source instanceof Outcomes.Calls && sources.ids().serverAssigns(w) ? w : -1;
        shared
            .computeIfAbsent(new Key(source, outcomes.states(), owner), key -> new TreeSet<>())
            .add(w);
      }
    }
    shared.forEach(
        (key, users) -> {
          Source source = sources.open(key.source, key.states, users, dependencies, book);
          Function<String, @Nullable State> meaning =
              once ? word -> key.states.getOrDefault(word, State.COMPLETED) : key.states::get;
          WordingBook compared = !once && source instanceof LogSource ? wordings : null;
          all.add(new Feed(source, meaning, users, sources.ids(), book, compared));
        });
  }

  Optional<Feed> of(int workload) {
    return all.stream().filter(feed -> feed.workloads.contains(workload)).findFirst();
  }

  Sight sight(int workload, boolean once) {
    Optional<Feed> feed = of(workload);
    boolean ruled =
        workloads.get(workload).outcomes().source() instanceof Outcomes.Response response
            && response.hasRule();
    Sight reply = Sight.plain(ruled ? Sight.Kind.ENDING : Sight.Kind.RESPONSE);
    Sight own = feed.map(each -> each.source.sight()).orElse(reply);
    boolean repeats = own.repeats() && feed.filter(Feed::rewritten).isEmpty();
    return new Sight(own.kind(), repeats, own.states(), once, own.lag(), own.dependency());
  }

  /** Takes back the calls whose reply nobody heard, and returns the task of each. */
  List<Integer> takeBackCalls(Predicate<Outcome> unheard) {
    return all.stream()
        .filter(feed -> feed.source.sight().kind() == Sight.Kind.CALLS)
        .flatMap(feed -> book.takeBack(feed.workloads, unheard).stream())
        .map(Outcome::task)
        .toList();
  }

  /** Throws if a source has matched one trial task twice. */
  void requireOneMatch(String key) {
    for (Feed feed : all) {
      for (int workload : feed.workloads) {
        Optional<String> both =
            feed.trials.twice(workload, workloads.get(workload).expect().duplicates());
        if (both.isPresent()) {
          throw new SetupException(
              "The trial task matched %s twice:%sNarrow it to the one step that ends a task. %s"
                  .formatted(key, both.get(), feed.source.advice()));
        }
      }
    }
  }
}
