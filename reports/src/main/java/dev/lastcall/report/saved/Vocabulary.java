package dev.lastcall.report.saved;

import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.history.Vitals;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Stop;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words that the saved formats have for an enum's constants, whatever Java calls them. */
final class Vocabulary<E extends Enum<E>> {
  static final Vocabulary<Answer> ANSWERS =
      new Vocabulary<Answer>()
          .with("accepted", Answer.ACCEPTED)
          .with("rejected", Answer.REJECTED)
          .with("errored", Answer.ERRORED)
          .with("unsent", Answer.UNSENT)
          .with("unknown", Answer.UNKNOWN);
  static final Vocabulary<Task.Trouble> TROUBLES =
      new Vocabulary<Task.Trouble>()
          .with("refused", Task.Trouble.REFUSED)
          .with("cut", Task.Trouble.CUT)
          .with("reset", Task.Trouble.RESET)
          .with("hung", Task.Trouble.HUNG)
          .with("garbled", Task.Trouble.GARBLED)
          .with("unframed", Task.Trouble.UNFRAMED)
          .with("driver", Task.Trouble.DRIVER);
  static final Vocabulary<State> STATES =
      new Vocabulary<State>()
          .with("handed-back", State.HANDED_BACK)
          .with("failed", State.FAILED)
          .with("completed", State.COMPLETED);
  static final Vocabulary<Mark.Kind> MARKS =
      new Vocabulary<Mark.Kind>()
          .with("load-ended", Mark.Kind.LOAD_ENDED)
          .with("saturated", Mark.Kind.SATURATED)
          .with("pre-stop-missing", Mark.Kind.PRE_STOP_MISSING)
          .with("ready", Mark.Kind.READY)
          .with("not-ready", Mark.Kind.NOT_READY)
          .with("seen-unfinished", Mark.Kind.SEEN_UNFINISHED)
          .with("settling", Mark.Kind.SETTLING)
          .with("settle-ran-out", Mark.Kind.SETTLE_RAN_OUT)
          .with("ended", Mark.Kind.ENDED);
  static final Vocabulary<Pool.Kind> POOLS =
      new Vocabulary<Pool.Kind>()
          .with("thread-pool", Pool.Kind.THREAD_POOL)
          .with("scheduled", Pool.Kind.SCHEDULED)
          .with("fork-join", Pool.Kind.FORK_JOIN)
          .with("common", Pool.Kind.COMMON)
          .with("thread-per-task", Pool.Kind.THREAD_PER_TASK)
          .with("queue", Pool.Kind.QUEUE)
          .with("timer", Pool.Kind.TIMER)
          .with("event-loop", Pool.Kind.EVENT_LOOP);
  static final Vocabulary<Job.Fate> FATES =
      new Vocabulary<Job.Fate>()
          .with("queued", Job.Fate.QUEUED)
          .with("running", Job.Fate.RUNNING)
          .with("returned", Job.Fate.RETURNED)
          .with("threw", Job.Fate.THREW)
          .with("drained", Job.Fate.DRAINED)
          .with("cancelled", Job.Fate.CANCELLED)
          .with("evicted", Job.Fate.EVICTED)
          .with("refused", Job.Fate.REFUSED)
          .with("discarded", Job.Fate.DISCARDED)
          .with("dropped-after-shutdown", Job.Fate.DROPPED_AFTER_SHUTDOWN)
          .with("caller-ran", Job.Fate.CALLER_RAN)
          .with("handled", Job.Fate.HANDLED);

  static final Vocabulary<Job.Trigger> TRIGGERS =
      new Vocabulary<Job.Trigger>()
          .with("at-once", Job.Trigger.AT_ONCE)
          .with("delayed", Job.Trigger.DELAYED)
          .with("periodic", Job.Trigger.PERIODIC);

  static final Vocabulary<Vitals.Kind> THREADS =
      new Vocabulary<Vitals.Kind>()
          .with("hook", Vitals.Kind.HOOK)
          .with("user", Vitals.Kind.USER)
          .with("daemon", Vitals.Kind.DAEMON);

  static final Vocabulary<Sighting.Kind> SIGHTINGS =
      new Vocabulary<Sighting.Kind>()
          .with("once", Sighting.Kind.ONCE)
          .with("unanswered", Sighting.Kind.UNANSWERED)
          .with("open-call", Sighting.Kind.OPEN_CALL)
          .with("failed-call", Sighting.Kind.FAILED_CALL)
          .with("no-call", Sighting.Kind.NO_CALL)
          .with("call", Sighting.Kind.CALL)
          .with("gone", Sighting.Kind.GONE)
          .with("unlisted-state", Sighting.Kind.UNLISTED_STATE);

  static final Vocabulary<Sight.Kind> SOURCES =
      new Vocabulary<Sight.Kind>()
          .with("response", Sight.Kind.RESPONSE)
          .with("log", Sight.Kind.LOG)
          .with("calls", Sight.Kind.CALLS)
          .with("file", Sight.Kind.FILE)
          .with("sql", Sight.Kind.SQL)
          .with("status", Sight.Kind.STATUS)
          .with("callback", Sight.Kind.CALLBACK)
          .with("unknown", Sight.Kind.UNKNOWN);

  static final Vocabulary<AppliedFault.Counter> COUNTERS =
      new Vocabulary<AppliedFault.Counter>()
          .with("calls", AppliedFault.Counter.CALLS)
          .with("statements", AppliedFault.Counter.STATEMENTS)
          .with("connections", AppliedFault.Counter.CONNECTIONS)
          .with("bytes", AppliedFault.Counter.BYTES)
          .with("swallowed-bytes", AppliedFault.Counter.SWALLOWED_BYTES)
          .with("sessions", AppliedFault.Counter.SESSIONS)
          .with("traffic", AppliedFault.Counter.TRAFFIC);

  static final Vocabulary<Stop.Restart> RESTARTS =
      new Vocabulary<Stop.Restart>()
          .with("if-handed-back", Stop.Restart.IF_HANDED_BACK)
          .with("always", Stop.Restart.ALWAYS)
          .with("never", Stop.Restart.NEVER);

  private final Map<String, E> constants = new HashMap<>();
  private final Map<E, String> words = new HashMap<>();

  private Vocabulary<E> with(String word, E constant) {
    constants.put(word, constant);
    words.put(constant, word);
    return this;
  }

  @Nullable E constant(String word) {
    return constants.get(word);
  }

  String word(E constant) {
    return requireNonNull(words.get(constant), constant::name);
  }
}
