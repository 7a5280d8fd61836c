package dev.lastcall.engine.outcome;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.dependency.StubCall;
import dev.lastcall.engine.load.Answers;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Call;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads every workload's outcomes, again and again, and keeps what it has seen. Thread-safe. */
public final class Collector implements AutoCloseable {

  private final Sources sources;
  private final OutcomeBook book;
  private final ContextCalls context;
  private final List<Feed> feeds = new ArrayList<>();
  private final Map<String, List<CallsSource>> callReaders = new LinkedHashMap<>();
  private final List<Span> polls = new ArrayList<>();

  private volatile Counts counts;

  /**
   * Where things stood at the last poll.
   *
   * @param backlog for each workload, the tasks accepted before the poll less those finished in it
   */
  public record Counts(int outcomes, int finished, List<Integer> backlog) {}

  public Collector(Sources sources) {
    this.sources = sources;
    List<Workload> workloads = sources.scenario().workloads();
    book = new OutcomeBook(sources.ids(), workloads.size());
    context = new ContextCalls(sources);
    counts = new Counts(0, 0, Collections.nCopies(workloads.size(), 0));
    sources
        .scenario()
        .dependencies()
        .forEach(
            (name, dependency) -> {
              if (dependency instanceof Dependency.Http) {
                callReaders.put(name, new ArrayList<>());
              }
            });
    Map<Outcomes, Set<Integer>> shared = new LinkedHashMap<>();
    for (int w = 0; w < workloads.size(); w++) {
      if (!synchronous(w)) {
        shared.computeIfAbsent(workloads.get(w).outcomes(), key -> new TreeSet<>()).add(w);
      }
    }
    shared.forEach(
        (outcomes, users) ->
            feeds.add(new Feed(open(outcomes, users), outcomes.states(), users, sources, book)));
  }

  private Source open(Outcomes outcomes, Set<Integer> workloads) {
    Outcomes.Source source = outcomes.source();
    if (source instanceof Outcomes.Sql sql) {
      String query =
          Placeholders.fill(sql.query(), name -> sources.values().apply(name).replace("'", "''"));
      return new SqlSource(query, sources.dependencies().connect(database(sql)));
    }
    if (source instanceof Outcomes.File file) {
      return new FileSource(sources.target(), Placeholders.fill(file.path(), sources.values()));
    }
    if (source instanceof Outcomes.Log log) {
      LogSource lines = new LogSource(log.line(), sources.values());
      sources.logLines().accept(lines::offer);
      return lines;
    }
    if (source instanceof Outcomes.Calls calls) {
      CallsSource reader = new CallsSource(calls, sources.ids());
      requireNonNull(callReaders.get(calls.dependency())).add(reader);
      return reader;
    }
    return source instanceof Outcomes.Status status
        ? new StatusSource(status, outcomes.states(), workloads, sources, book::finished)
        : new CallbackSource((Outcomes.Callback) source);
  }

  private String database(Outcomes.Sql sql) {
    return sql.database() != null
        ? sql.database()
        : sources.scenario().dependencies().entrySet().stream()
            .filter(entry -> entry.getValue() instanceof Dependency.Postgres)
            .findFirst()
            .orElseThrow()
            .getKey();
  }

  /** Reads every source once. */
  public synchronized void poll(Reading reading, RunClock clock) throws InterruptedException {
    long began = clock.now();
    Answers answers = sources.driver().answers();
    int[] accepted = workloads().map(w -> answers.count(w, Answer.ACCEPTED)).toArray();
    callReaders.forEach(
        (name, readers) -> {
          if (wanted(readers)) {
            sources.dependencies().readCalls(name, call -> hand(name, call, readers));
          }
        });
    boolean complete = true;
    long lag = 0;
    for (Feed feed : feeds) {
      complete &= feed.read(reading);
      lag = Math.max(lag, feed.source().lag());
    }
    long ended = clock.now();
    feeds.forEach(feed -> feed.book(ended));
    if (complete) {
      polls.add(new Span(began - lag, ended));
    }
    int[] finished =
        workloads().map(w -> synchronous(w) ? accepted[w] : book.finishedIn(w)).toArray();
    boolean whole = complete;
    counts =
        new Counts(
            book.size(),
            Arrays.stream(finished).sum(),
            workloads().mapToObj(w -> whole ? accepted[w] - finished[w] : 0).toList());
  }

  /**
   * Empties the stubs' journals. WireMock's time for that grows with the square of the entries, so
   * it must be done often, however slow the polls are.
   */
  public void drainJournals() {
    callReaders.forEach(
        (name, readers) -> {
          if (wanted(readers)) {
            sources.dependencies().stubs(name).catchUp();
          } else {
            sources.dependencies().stubs(name).discardCalls();
          }
        });
  }

  private boolean wanted(List<CallsSource> readers) {
    return !readers.isEmpty() || context.wanted();
  }

  private void hand(String dependency, StubCall call, List<CallsSource> readers) {
    readers.forEach(reader -> reader.offer(call));
    context.offer(dependency, call);
  }

  public Counts counts() {
    return counts;
  }

  /** How often a workload's trial task has been seen in a state. */
  public synchronized int trial(int workload, State state) {
    return synchronous(workload)
        ? (state == State.COMPLETED ? 1 : 0)
        : book.count(sources.ids().trial(workload), state);
  }

  /** What was found in place of a trial task's completion, and what to change. */
  public synchronized String explainTrial(int workload) {
    return feeds.stream()
        .filter(feed -> feed.serves(workload))
        .findFirst()
        .orElseThrow()
        .explainTrial(workload);
  }

  /** Forgets the polls of the trial. */
  public synchronized void loadBegins() {
    polls.clear();
    feeds.forEach(Feed::loadBegins);
  }

  /** Whether every accepted task has been seen completed or failed. */
  public synchronized boolean allFinished() {
    return IntStream.range(0, sources.driver().dispatched())
        .noneMatch(
            t ->
                !book.finished(t)
                    && sources.driver().answers().accepted(t)
                    && !synchronous(sources.ids().workload(t)));
  }

  /** The {@link System#nanoTime} at which a status URL last showed a task unfinished. */
  public OptionalLong lastSeenUnfinished() {
    return feeds.stream()
        .mapToLong(
            feed ->
                feed.source() instanceof StatusSource s ? s.lastSeenUnfinished() : Long.MIN_VALUE)
        .filter(time -> time != Long.MIN_VALUE)
        .max();
  }

  /** The outcomes of these tasks, in the order in which they were seen. */
  public synchronized List<Outcome> outcomes(List<Task> tasks, long now) {
    Stream<Outcome> replies =
        IntStream.range(0, tasks.size())
            .filter(
                t ->
                    tasks.get(t).answer() == Answer.ACCEPTED
                        && synchronous(tasks.get(t).workload()))
            .mapToObj(t -> new Outcome(t, State.COMPLETED, tasks.get(t).answered()));
    Stream<Outcome> strays =
        Stream.generate(() -> new Outcome(Task.NONE, State.COMPLETED, now))
            .limit(feeds.stream().mapToLong(Feed::strays).sum());
    return Stream.concat(Stream.concat(book.outcomes(tasks.size()), replies), strays)
        .sorted(Comparator.comparingLong(Outcome::seen))
        .toList();
  }

  public synchronized List<Span> polls() {
    return List.copyOf(polls);
  }

  /** The downstream calls made for the first so many tasks. */
  public synchronized List<Call> calls(int tasks, RunClock clock) {
    return context.calls(tasks, clock);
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
    feeds.forEach(feed -> feed.source().close());
  }
}
