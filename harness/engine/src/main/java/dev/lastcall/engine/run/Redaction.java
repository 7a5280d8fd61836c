package dev.lastcall.engine.run;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Schedule;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.history.Vitals;
import dev.lastcall.history.Wording;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes the caller's secrets out of every text in a history that could hold one. */
final class Redaction {

  private static final int LONGEST_LINE = 300;

  private final Secrets secrets;

  private Redaction(Secrets secrets) {
    this.secrets = secrets;
  }

  static History of(History history, Secrets secrets) {
    return new Redaction(secrets).history(history);
  }

  private History history(History h) {
    return new History(
        h.plan(),
        provenance(h.provenance()),
        h.tolerances(),
        h.lives().stream().map(this::life).toList(),
        h.tasks().stream().map(this::task).toList(),
        h.outcomes(),
        h.wordings().stream()
            .map(
                w ->
                    new Wording(
                        w.workload(), shortened(secrets.redact(w.line())), w.lead(), w.trial()))
            .toList(),
        h.sightings().stream()
            .map(
                s ->
                    s.text().isEmpty()
                        ? s
                        : new Sighting(s.task(), s.kind(), s.at(), secrets.redact(s.text())))
            .toList(),
        h.polls(),
        h.stalls(),
        h.freezes(),
        h.marks(),
        h.faults(),
        h.calls(),
        orNull(h.cutShort()));
  }

  private Provenance provenance(Provenance p) {
    return new Provenance(
        p.version(),
        p.runtime(),
        p.started(),
        secrets.redact(p.artifact()),
        p.digest(),
        p.scenarioHash(),
        p.seed(),
        secrets.redact(p.repeat()));
  }

  private Task task(Task t) {
    String id = secrets.redact(t.id());
    return id.equals(t.id())
        ? t
        : new Task(
            id,
            t.workload(),
            t.life(),
            t.due(),
            t.dispatched(),
            t.sent(),
            t.written(),
            t.answered(),
            t.answer(),
            t.status(),
            t.trouble(),
            t.replySize());
  }

  private Life life(Life l) {
    return new Life(
        l.replica(),
        l.artifact(),
        l.forwarded(),
        l.started(),
        l.ready(),
        l.terminating(),
        l.signal(),
        l.delivered(),
        l.killed(),
        l.exit(),
        probe(l.probe()));
  }

  private ProbeEvidence probe(ProbeEvidence p) {
    Map<Integer, StackSample> requests = new TreeMap<>();
    p.requestStacks().forEach((task, stack) -> requests.put(task, stack(stack)));
    Vitals v = p.vitals();
    return new ProbeEvidence(
        orNull(p.gap()),
        p.received(),
        p.pools().stream().map(this::pool).toList(),
        jobs(p.jobs()),
        p.stacks().stream().map(this::stack).toList(),
        p.schedules().stream()
            .map(
                s ->
                    new Schedule(
                        s.pool(), s.name(), s.runs(), s.died(), orNull(s.error()), s.noticed()))
            .toList(),
        requests,
        v == null
            ? null
            : new Vitals(
                v.signalled(),
                v.outOfMemory(),
                v.dump().stream()
                    .map(d -> new Vitals.Dumped(d.kind(), stack(d.stack())))
                    .toList()));
  }

  private Pool pool(Pool p) {
    return new Pool(
        secrets.redact(p.name()),
        p.kind(),
        p.coreSize(),
        p.maxSize(),
        p.queueCapacity(),
        p.policy(),
        p.shutdown(),
        p.shutdownNow(),
        p.terminated());
  }

  private StackSample stack(StackSample s) {
    return new StackSample(s.job(), s.at(), secrets.redact(s.thread()), s.frames());
  }

  /** A view, since the probe's list is packed and a copy of a million jobs would not be. */
  private List<Job> jobs(List<Job> jobs) {
    Map<String, String> errors = new HashMap<>();
    return new AbstractList<>() {
      @Override
      public Job get(int index) {
        Job j = jobs.get(index);
        String error = j.error();
        return error == null
            ? j
            : new Job(
                j.task(),
                j.pool(),
                j.submitted(),
                j.started(),
                j.interrupted(),
                j.ended(),
                j.fate(),
                errors.computeIfAbsent(error, secrets::redact),
                j.woken(),
                j.origin());
      }

      @Override
      public int size() {
        return jobs.size();
      }
    };
  }

  /** A line is cut only now, since half a secret would not be found. */
  private static String shortened(String line) {
    return line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line;
  }

  private @Nullable String orNull(@Nullable String text) {
    return text == null ? null : secrets.redact(text);
  }
}
