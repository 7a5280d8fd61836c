package dev.lastcall.history;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Writes out a small history by hand. Times are milliseconds; task n has the id "t-n". */
public final class Story {
  /** A file that is read every 100 ms. */
  public static final Sight FILE = new Sight(Sight.Kind.FILE, true, true, false, 0, null);

  public static final Sight LOG = new Sight(Sight.Kind.LOG, true, false, false, 2000, null);
  public static final Sight CALLS = new Sight(Sight.Kind.CALLS, true, false, false, 1000, "db");
  public static final Sight SQL = new Sight(Sight.Kind.SQL, false, true, false, 0, "db");
  public static final Sight RESPONSE = Sight.plain(Sight.Kind.RESPONSE);

  private final List<Plan.Load> workloads = new ArrayList<>();
  private final List<Task> tasks = new ArrayList<>();
  private final List<Outcome> outcomes = new ArrayList<>();
  private final List<Wording> wordings = new ArrayList<>();
  private final List<Sighting> sightings = new ArrayList<>();
  private final List<Span> stalls = new ArrayList<>();
  private final List<Freeze> freezes = new ArrayList<>();
  private final List<Mark> marks = new ArrayList<>();
  private final List<AppliedFault> faults = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  final List<StoryLife> lives = new ArrayList<>(List.of(new StoryLife(-1_000_000)));
  private final List<Consumption> consumptions = new ArrayList<>();
  private Plan.Ending stop;
  Plan.Replicas replicas;
  private int current;
  private Hold hold;
  private String cutShort;
  private boolean forwarded;
  private long end = 20_000;

  public Story() {
    this(Expect.NOTHING);
  }

  public Story(Expect expect) {
    this(expect, FILE);
  }

  public Story(Expect expect, Sight sight) {
    this(new Plan.Load("default", Carrier.HTTP, expect, sight, NEVER, List.of()));
  }

  public Story(Plan.Load workload) {
    workloads.add(workload);
  }

  public static Plan.Ending ending(Long at, String signal, long grace, Long traffic) {
    return new Plan.Ending(
        at == null ? null : Duration.ofMillis(at),
        signal,
        Duration.ofMillis(grace),
        Stop.Restart.IF_HANDED_BACK,
        traffic == null ? null : Duration.ofMillis(traffic),
        List.of());
  }

  /** Later tasks belong to this workload. */
  public Story workload(String name, Expect expect) {
    workloads.add(new Plan.Load(name, Carrier.HTTP, expect, sight(), NEVER, List.of()));
    return this;
  }

  public Story accepted(long at) {
    return task(at, at + 1, Answer.ACCEPTED, 202, null);
  }

  /** A task of a synchronous service, whose reply is its outcome. */
  public Story served(long at, long answered) {
    return task(at, answered, Answer.ACCEPTED, 200, null).completed(answered);
  }

  public Story rejected(long at) {
    return task(at, at + 1, Answer.REJECTED, 503, null);
  }

  /** A task whose reply, of so many bytes, is its outcome. */
  public Story replied(long at, long answered, int size) {
    return task(at, answered, Answer.ACCEPTED, 200, null, size).completed(answered);
  }

  public Story task(long at, long answered, Answer answer, int status, Task.Trouble trouble) {
    return task(at, answered, answer, status, trouble, Task.UNMEASURED);
  }

  private Story task(
      long at, long answered, Answer answer, int status, Task.Trouble trouble, int size) {
    long sent = answer == Answer.UNSENT ? NEVER : us(at);
    tasks.add(
        new Task(
            "t-" + tasks.size(),
            workloads.size() - 1,
            consumptions.isEmpty() ? Math.max(0, replica()) : 0,
            us(at),
            us(at),
            sent,
            sent,
            us(answered),
            answer,
            status,
            trouble,
            size));
    return this;
  }

  /** The last task left the driver this much too late. */
  public Story late(long by) {
    Task t = tasks.remove(last());
    tasks.add(
        new Task(
            t.id(),
            t.workload(),
            t.life(),
            t.due(),
            t.dispatched() + us(by),
            t.sent() + us(by),
            t.written() + us(by),
            t.answered() + us(by),
            t.answer(),
            t.status(),
            t.trouble(),
            t.replySize()));
    return this;
  }

  /** The last task's outcome. A source that is polled shows it at the end of the next poll. */
  public Story outcome(State state, long at) {
    long seen = us(sight().timed() ? at : Math.floorDiv(at + 99, 100) * 100 + 1);
    boolean logged = sight().kind() == Sight.Kind.LOG;
    outcomes.add(new Outcome(last(), state, seen, Wording.NONE, logged ? replica() : Life.UNKNOWN));
    return this;
  }

  public Story completed(long at) {
    return outcome(State.COMPLETED, at);
  }

  /**
   * The last task completed by a line with so many words before its match. The first is the trial's
   * too.
   */
  public Story logged(long at, String line, int lead) {
    if (wordings.stream().noneMatch(known -> known.line().equals(line))) {
      wordings.add(new Wording(workloads.size() - 1, line, lead, wordings.isEmpty()));
    }
    outcomes.add(
        new Outcome(
            last(),
            State.COMPLETED,
            us(at),
            wordings.stream().map(Wording::line).toList().indexOf(line)));
    return this;
  }

  public Story sighting(Sighting.Kind kind, long at, String text) {
    sightings.add(
        new Sighting(
            last(), kind, us(at), text, kind == Sighting.Kind.NAMED ? replica() : Life.UNKNOWN));
    return this;
  }

  /** A consumer's story. Kafka shows acknowledgements, and RabbitMQ deliveries. */
  public static Story consuming(Carrier broker, Expect expect, Sight sight) {
    Story story = new Story(new Plan.Load("default", broker, expect, sight, NEVER, List.of()));
    boolean kafka = broker == Carrier.KAFKA;
    story.consumptions.add(new Consumption(0, "bus", !kafka, kafka, List.of(), List.of()));
    return story;
  }

  /** The broker or, for Kafka, the probe saw the last task delivered. */
  public Story handedOver(long at) {
    if (consumptions.get(0).deliveries()) {
      return sighting(Sighting.Kind.DELIVERED, at, "");
    }
    int life = lives.size() > 1 && us(at) >= lives.get(1).started ? 1 : 0;
    lives.get(life).receipts.add(new Receipt(last(), us(at)));
    return this;
  }

  /** The probe saw the present replica get the last task, and so did a broker that shows that. */
  public Story receivedMessage(long at) {
    life().receipts.add(new Receipt(last(), us(at)));
    return consumptions.get(0).deliveries() ? handedOver(at) : this;
  }

  public Story committed(long at) {
    return sighting(Sighting.Kind.ACKNOWLEDGED, at, "");
  }

  public Story leftInBroker() {
    return sighting(Sighting.Kind.LEFT_IN_BROKER, end, "");
  }

  public Story absent(long from, long to) {
    consumptions.set(
        0, consumptions.get(0).with(Consumption::absences, List.of(new Span(us(from), us(to)))));
    return this;
  }

  public Story intervened(String how) {
    consumptions.set(0, consumptions.get(0).with(Consumption::interventions, List.of(how)));
    return this;
  }

  /** A completion under an id that no reply gave. */
  public Story stray(long at) {
    outcomes.add(new Outcome(Task.NONE, State.COMPLETED, us(at)));
    return this;
  }

  /** Later jobs are on this pool: "worker-", 4 threads and a queue of 100. */
  public Story pool(long shutdown, long shutdownNow, long terminated) {
    return pool("worker-", Pool.Kind.THREAD_POOL, shutdown, shutdownNow, terminated);
  }

  public Story pool(String name, Pool.Kind kind, long shutdown, long shutdownNow, long terminated) {
    return pool(
        new Pool(
            name, kind, 4, 4, 100, "AbortPolicy", us(shutdown), us(shutdownNow), us(terminated)));
  }

  public Story pool(Pool pool) {
    life().pools.add(pool);
    return on(life().pools.size() - 1);
  }

  /** Later jobs are on the pool with this index. */
  public Story on(int pool) {
    life().pool = pool;
    return this;
  }

  /** A job of the last task, submitted when the task was sent. Each pool runs one class of work. */
  public Story job(Job.Fate fate, long started, long ended) {
    return job(fate, started, NEVER, ended, null);
  }

  public Story job(Job.Fate fate, long started, long interrupted, long ended, String error) {
    boolean first = (lives.size() == 1 || replicas != null) && !tasks.isEmpty();
    Job.Origin origin = new Job.Origin(life().pool, Job.Trigger.AT_ONCE, Job.NONE, Job.NONE);
    long submitted = first ? tasks.get(last()).sent() : us(started);
    life()
        .jobs
        .add(
            new Job(
                first ? last() : Task.NONE,
                life().pool,
                submitted,
                us(started),
                us(interrupted),
                us(ended),
                fate,
                error,
                false,
                origin));
    return this;
  }

  /** The last job, with no id on it. */
  public Story untagged() {
    life().changeJob(j -> Task.NONE, Job::woken, Job::origin);
    return this;
  }

  /** The last job was submitted only then. */
  public Story submitted(long at) {
    List<Job> jobs = life().jobs;
    jobs.add(jobs.remove(jobs.size() - 1).with(Job::submitted, us(at)));
    return this;
  }

  /** The last job's interrupt ended a wait. */
  public Story woken() {
    life().changeJob(Job::task, j -> true, Job::origin);
    return this;
  }

  /** The last job was due in this way, and was submitted by or ran within these jobs. */
  public Story origin(Job.Trigger trigger, int parent, int host) {
    life()
        .changeJob(
            Job::task, Job::woken, j -> new Job.Origin(j.origin().code(), trigger, parent, host));
    return this;
  }

  public Story delayed() {
    return origin(Job.Trigger.DELAYED, Job.NONE, Job.NONE);
  }

  public Story stack(long at, String... frames) {
    life().stacks.add(new StackSample(life().jobs.size() - 1, us(at), "worker-1", List.of(frames)));
    return this;
  }

  /** The probe saw the last task's request reach its handler, and perhaps where that then was. */
  public Story received(String... frames) {
    life().received.set(last());
    if (frames.length > 0) {
      life().requests.put(last(), new StackSample(Job.NONE, 0, "http-1", List.of(frames)));
    }
    return this;
  }

  public Story schedule(long died, String error, boolean noticed) {
    return schedule(-500, died, error, noticed);
  }

  public Story schedule(long began, long died, String error, boolean noticed) {
    life()
        .schedules
        .add(new Schedule(life().pool, "shop.Sweeper", 3, us(died), error, noticed, us(began)));
    return this;
  }

  public Story vitals(long signalled, long outOfMemory, Vitals.Dumped... dump) {
    life().vitals = new Vitals(us(signalled), us(outOfMemory), List.of(dump));
    return this;
  }

  /** A downstream call for the last task, carrying this task's value. */
  public Story call(int context) {
    return call(context, tasks.get(last()).answered() / 1000);
  }

  public Story call(int context, long at) {
    calls.add(new Call("storage", us(at), last(), context));
    return this;
  }

  public Story untiedCall() {
    calls.add(new Call("storage", 0, Task.NONE, Call.MISSING));
    return this;
  }

  public Story sigterm(long at, long grace) {
    return stop(ending(at, "TERM", grace, null), at, at);
  }

  public Story stop(Plan.Ending ending, long terminating, long signal) {
    stop = ending;
    life().terminating = us(terminating);
    life().signal = us(signal);
    return this;
  }

  public Story delivered(long at) {
    life().delivered = us(at);
    return this;
  }

  public Story exit(long at, int code) {
    return exit(new Exit(us(at), code, false, false));
  }

  public Story exit(Exit exit) {
    life().exit = exit;
    return this;
  }

  public Story killed(long at) {
    life().killed = us(at);
    return exit(at + 5, 137);
  }

  /** Later pools, jobs, signals and exits belong to a new life. */
  public Story restart(long at, long ready) {
    current = lives.size();
    lives.add(new StoryLife(us(at)));
    life().ready = us(ready);
    return this;
  }

  /** Later tasks, log lines, pools, jobs, signals and exits are this one's of a {@link Fleet}. */
  public Story replica(int number) {
    current = number - 1;
    return this;
  }

  /** Requests pass a container engine's forwarder. */
  public Story forwarded() {
    forwarded = true;
    return this;
  }

  public Story mark(Mark.Kind kind, long at) {
    marks.add(new Mark(kind, us(at)));
    return this;
  }

  public Story stall(long from, long to) {
    stalls.add(new Span(us(from), us(to)));
    return this;
  }

  public Story freeze(long from, long to) {
    freezes.add(new Freeze("db", new Span(us(from), us(to))));
    return this;
  }

  public Story fault(String effect, long began, long ended, boolean touched) {
    faults.add(
        new AppliedFault(
            "db",
            effect,
            began == NEVER ? 0 : us(began),
            us(began),
            us(ended),
            touched ? Map.of(AppliedFault.Counter.CALLS, 1L) : Map.of()));
    return this;
  }

  /** The last task was held for an aimed stop. */
  public Story held(Aim aim, long from, long to) {
    return held(new Hold(aim, last(), "", us(from), us(to), true));
  }

  public Story held(Hold how) {
    hold = how;
    return this;
  }

  public Story probeGap(String why) {
    life().gap = why;
    return this;
  }

  public Story cutShort(String why) {
    cutShort = why;
    return this;
  }

  public Story endsAt(long at) {
    end = at;
    return this;
  }

  public History history() {
    return new History(
        new Plan(
            "story",
            List.copyOf(workloads),
            Duration.ofSeconds(5),
            stop,
            Duration.ofSeconds(10),
            List.of(),
            replicas,
            null),
        new Provenance(
            "0.1.0",
            "process",
            "2026-01-01T00:00:00Z",
            "app.jar",
            "sha256:aa",
            "sha256:bb",
            0,
            "lastcall run story.yaml",
            null),
        Tolerances.forRoundTrip(500),
        lives.stream()
            .map(life -> life.life(replicas == null ? 0 : lives.indexOf(life), forwarded))
            .toList(),
        List.copyOf(tasks),
        outcomes.stream().sorted(Comparator.comparingLong(Outcome::seen)).toList(),
        List.copyOf(wordings),
        List.copyOf(sightings),
        LongStream.range(0, end / 100)
            .mapToObj(i -> new Span(us(i * 100), us(i * 100 + 1)))
            .toList(),
        List.copyOf(stalls),
        List.copyOf(freezes),
        Stream.concat(marks.stream(), Stream.of(new Mark(Mark.Kind.ENDED, us(end)))).toList(),
        List.copyOf(faults),
        List.copyOf(calls),
        List.copyOf(consumptions),
        hold,
        cutShort);
  }

  StoryLife life() {
    return lives.get(current);
  }

  private int replica() {
    return replicas == null ? Life.UNKNOWN : current;
  }

  private Sight sight() {
    return workloads.get(workloads.size() - 1).sight();
  }

  private int last() {
    return tasks.size() - 1;
  }

  private static long us(long millis) {
    return millis == NEVER ? NEVER : millis * 1000;
  }
}
