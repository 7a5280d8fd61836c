package dev.lastcall.engine.outcome;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Answers;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Call;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.history.Wording;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads every workload's outcomes, again and again, and keeps what it has seen. Thread-safe. */
public final class Collector implements AutoCloseable {

  private final Sources sources;
  private final List<DependencyObserver> dependencies;
  private final WordingBook wordings;
  private final Feeds outcomes;
  private final Feeds once;
  private final List<Feed> feeds;
  private final List<Span> polls = new ArrayList<>();
  private final List<Sighting> atExits = new ArrayList<>();
  private volatile Counts counts;

  /**
   * Where things stood at the last poll.
   *
   * @param news how much every source has shown so far
   * @param backlog for each workload, the tasks accepted before the poll less those finished in it
   */
  public record Counts(int news, int finished, List<Integer> backlog) {}

  public Collector(Sources sources, List<DependencyObserver> dependencies) {
    this.sources = sources;
    this.dependencies = dependencies;
    wordings = new WordingBook(sources.scenario().workloads());
    outcomes = new Feeds(sources, dependencies, false, wordings);
    once = new Feeds(sources, dependencies, true, wordings);
    feeds = Stream.concat(outcomes.all.stream(), once.all.stream()).toList();
    counts = new Counts(0, 0, Collections.nCopies(sources.scenario().workloads().size(), 0));
  }

  /** Reads every source once. */
  public synchronized void poll(Reading reading, RunClock clock) throws InterruptedException {
    long began = clock.now();
    Answers answers = sources.driver().answers();
    int[] accepted = workloads().map(w -> answers.count(w, Answer.ACCEPTED)).toArray();
    dependencies.forEach(each -> each.read(reading));
    boolean complete = true;
    for (Feed feed : feeds) {
      complete &= feed.read(reading);
    }
    long ended = System.nanoTime();
    feeds.forEach(feed -> feed.book(ended));
    if (complete) {
      polls.add(new Span(began, clock.at(ended)));
    }
    int[] finished =
        workloads().map(w -> synchronous(w) ? accepted[w] : outcomes.book.finishedIn(w)).toArray();
    boolean whole = complete;
    counts =
        new Counts(
            outcomes.book.size() + once.book.size(),
            Arrays.stream(finished).sum(),
            workloads().mapToObj(w -> whole ? accepted[w] - finished[w] : 0).toList());
  }

  /** Reads what a life has left, and notes the calls whose reply it did not live to hear. */
  public synchronized void lifeEnded(long exitNanos, RunClock clock, boolean first)
      throws InterruptedException {
    poll(Reading.EXITED, clock);
    for (int task : outcomes.takeBackCalls(call -> call.seen() > exitNanos)) {
      atExits.add(new Sighting(task, Sighting.Kind.UNANSWERED, clock.at(exitNanos), ""));
    }
    if (first) {
      dependencies.forEach(each -> each.atExit(exitNanos, clock).forEach(atExits::add));
    }
  }

  /** As {@link #lifeEnded}, for a replica beside which others go on. */
  public synchronized void replicaEnded(
      int life, long exitNanos, Predicate<OpenCall> its, RunClock clock)
      throws InterruptedException {
    dependencies.forEach(each -> each.read(Reading.LIVE));
    Map<Integer, Set<Long>> unheard = new HashMap<>();
    for (DependencyObserver dependency : dependencies) {
      for (OpenCall call : dependency.abandoned(exitNanos, its)) {
        unheard.computeIfAbsent(call.task(), task -> new HashSet<>()).add(call.replied());
        atExits.add(
            new Sighting(
                call.task(),
                Sighting.Kind.OPEN_CALL,
                clock.at(call.received()),
                call.dependency(),
                life));
      }
    }
    poll(Reading.LIVE, clock);
    for (int task :
        outcomes.takeBackCalls(
            call -> unheard.getOrDefault(call.task(), Set.of()).contains(call.seen()))) {
      atExits.add(new Sighting(task, Sighting.Kind.UNANSWERED, clock.at(exitNanos), "", life));
    }
  }

  /** Empties the stubs' journals, which must be done often, however slow the polls are. */
  public void drainJournals() {
    dependencies.forEach(DependencyObserver::drain);
  }

  public Counts counts() {
    return counts;
  }

  public synchronized TrialProgress trial(int workload) {
    return TrialProgress.of(workload, sources.ids(), outcomes, once);
  }

  /** Whether a workload's n-th trial task has completed or failed. */
  public synchronized boolean trialEnded(int workload, int number) {
    return outcomes.book.finished(sources.ids().trial(workload, number));
  }

  /** Refuses a source that matches two steps of a trial task: it would vouch for half a task. */
  public synchronized void requireOneMatch() {
    outcomes.requireOneMatch("outcomes");
    once.requireOneMatch("outcomes.once");
  }

  /** Forgets the polls of the trial. */
  public synchronized void loadBegins() {
    polls.clear();
    feeds.forEach(Feed::loadBegins);
  }

  /** The accepted tasks that have not been seen completed or failed. */
  public synchronized BitSet unfinished() {
    return accepted(task -> !finished(task));
  }

  /** Whether a new life would find work: a rejected task may have been left on record too. */
  public synchronized boolean anyHandedBack() {
    return IntStream.range(0, sources.ids().size())
        .anyMatch(task -> !sources.ids().isTrial(task) && outcomes.book.handedBack(task));
  }

  /** The unfinished tasks that have some state on record, so that a new life could take them up. */
  public synchronized BitSet onRecord() {
    return accepted(
        task -> !finished(task) && (outcomes.book.handedBack(task) || unlisted(task).isPresent()));
  }

  /** The {@link System#nanoTime} at which a status URL last showed a task unfinished. */
  public OptionalLong lastSeenUnfinished() {
    return feeds.stream()
        .mapToLong(
            feed -> feed.source instanceof StatusSource s ? s.lastSeenUnfinished() : Long.MIN_VALUE)
        .filter(time -> time != Long.MIN_VALUE)
        .max();
  }

  /** What a workload's sources can show. */
  public synchronized Sight sight(int workload) {
    return outcomes.sight(workload, once.of(workload).isPresent());
  }

  /** The outcomes of these tasks, in the order in which they were seen. */
  public synchronized List<Outcome> outcomes(List<Task> tasks, RunClock clock, long now) {
    Stream<Outcome> replies =
        IntStream.range(0, tasks.size())
            .filter(
                t ->
                    tasks.get(t).answer() == Answer.ACCEPTED
                        && !tasks.get(t).endedEarly()
                        && synchronous(tasks.get(t).workload()))
            .mapToObj(t -> new Outcome(t, State.COMPLETED, tasks.get(t).answered()));
    Stream<Outcome> strays =
        Stream.generate(() -> new Outcome(Task.NONE, State.COMPLETED, now))
            .limit(outcomes.all.stream().mapToLong(Feed::strays).sum());
    return Stream.concat(
            Stream.concat(outcomes.book.outcomes(tasks.size(), clock), replies), strays)
        .sorted(Comparator.comparingLong(Outcome::seen))
        .toList();
  }

  /** What else was seen of the first so many tasks. */
  public synchronized List<Sighting> sightings(int tasks, RunClock clock, long now) {
    Stream<Sighting> second =
        once.book
            .outcomes(tasks, clock)
            .filter(row -> row.state() == State.COMPLETED)
            .map(row -> new Sighting(row.task(), Sighting.Kind.ONCE, row.seen(), "", row.life()));
    Stream.Builder<Sighting> states = Stream.builder();
    for (int task : unfinished().stream().toArray()) {
      unlisted(task)
          .ifPresent(
              word -> states.add(new Sighting(task, Sighting.Kind.UNLISTED_STATE, now, word)));
    }
    BitSet finished = accepted(this::finished);
    Stream<Sighting> others =
        dependencies.stream().flatMap(each -> each.sightings(finished, clock, now));
    Stream<Sighting> gone = outcomes.all.stream().flatMap(feed -> feed.gone(clock));
    return Stream.of(second, states.build(), atExits.stream(), others, gone)
        .flatMap(each -> each)
        .filter(sighting -> sighting.task() < tasks)
        .toList();
  }

  public synchronized List<Wording> wordings() {
    return wordings.all();
  }

  public synchronized List<Span> polls() {
    return List.copyOf(polls);
  }

  /** The downstream calls made for the first so many tasks. */
  public synchronized List<Call> calls(int tasks, RunClock clock) {
    return dependencies.stream().flatMap(each -> each.calls(tasks, clock)).toList();
  }

  private Optional<String> unlisted(int task) {
    return outcomes.of(sources.ids().workload(task)).flatMap(feed -> feed.unlisted(task));
  }

  /** Of an accepted task, whose answer may itself be its outcome. */
  private boolean finished(int task) {
    return synchronous(sources.ids().workload(task)) || outcomes.book.finished(task);
  }

  private BitSet accepted(IntPredicate wanted) {
    BitSet tasks = new BitSet();
    IntStream.range(0, sources.driver().dispatched())
        .filter(sources.driver().answers()::accepted)
        .filter(wanted)
        .forEach(tasks::set);
    return tasks;
  }

  private IntStream workloads() {
    return IntStream.range(0, sources.scenario().workloads().size());
  }

  private boolean synchronous(int workload) {
    return sources.scenario().workloads().get(workload).outcomes().source()
        instanceof Outcomes.Response;
  }

  @Override
  public void close() {
    feeds.forEach(feed -> feed.source.close());
  }
}
