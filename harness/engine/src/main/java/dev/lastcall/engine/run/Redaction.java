package dev.lastcall.engine.run;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.history.Consumption;
import dev.lastcall.history.History;
import dev.lastcall.history.Hold;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Schedule;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.history.Vitals;
import dev.lastcall.history.Wording;
import dev.lastcall.scenario.Editable;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes the caller's secrets out of every text in a history that could hold one. */
record Redaction(Secrets secrets) {
  private static final int LONGEST_LINE = 300;

  History of(History h) {
    Provenance provenance = Builds.redacted(clean(h.provenance(), Provenance::artifact), secrets);
    return h.with(
            History::provenance, provenance.with(Provenance::repeat, repeat(provenance.repeat())))
        .with(History::plan, plan(h.plan()))
        .with(
            History::lives,
            each(
                h.lives(),
                life -> clean(life.with(Life::probe, probe(life.probe())), Life::failedStart)))
        .with(History::tasks, each(h.tasks(), task -> clean(task, Task::id)))
        .with(History::wordings, each(h.wordings(), this::wording))
        .with(History::sightings, each(h.sightings(), seen -> clean(seen, Sighting::text)))
        .with(
            History::consumptions,
            each(
                h.consumptions(),
                it ->
                    it.with(Consumption::interventions, each(it.interventions(), secrets::redact))))
        .with(History::hold, h.hold() == null ? null : clean(h.hold(), Hold::what))
        .with(History::cutShort, orNull(h.cutShort()));
  }

  private Plan plan(Plan plan) {
    Plan.Replicas replicas = plan.replicas();
    Plan.Rollout rollout = plan.rollout();
    return replicas == null || rollout == null
        ? plan
        : plan.with(
            Plan::replicas,
            new Plan.Replicas(
                replicas.count(),
                new Plan.Rollout(
                    rollout.surge(), rollout.unavailable(), orNull(rollout.version()))));
  }

  /** The file's path must stay whole, even if a password such as "shop" is one of its words. */
  private String repeat(String command) {
    String[] parts = command.split("(?= --env )", 2);
    return parts[0] + (parts.length > 1 ? secrets.redact(parts[1]) : "");
  }

  /** A line is cut only now, since half a secret would not be found. */
  private Wording wording(Wording w) {
    String line = secrets.redact(w.line());
    line = line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line;
    return new Wording(w.workload(), line, w.lead(), w.trial());
  }

  private ProbeEvidence probe(ProbeEvidence p) {
    Map<Integer, StackSample> requests = new TreeMap<>();
    p.requestStacks().forEach((task, stack) -> requests.put(task, stack(stack)));
    Vitals v = p.vitals();
    return new ProbeEvidence(
        orNull(p.gap()),
        p.received(),
        p.receipts(),
        each(p.pools(), pool -> clean(pool, Pool::name)),
        jobs(p.jobs()),
        each(p.stacks(), this::stack),
        each(p.schedules(), schedule -> clean(schedule, Schedule::error)),
        requests,
        v == null ? null : v.with(Vitals::dump, each(v.dump(), this::dumped)));
  }

  private Vitals.Dumped dumped(Vitals.Dumped thread) {
    return new Vitals.Dumped(thread.kind(), stack(thread.stack()));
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
        Job job = jobs.get(index);
        String error = job.error();
        return error == null || errors.computeIfAbsent(error, secrets::redact).equals(error)
            ? job
            : job.with(Job::error, errors.get(error));
      }

      @Override
      public int size() {
        return jobs.size();
      }
    };
  }

  /** The same record if that text holds no secret, which spares a million tasks their copies. */
  private <R extends Record & Editable<R>> R clean(R record, Editable.Component<R, String> text) {
    String redacted = orNull(text.of(record));
    return Objects.equals(redacted, text.of(record)) ? record : record.with(text, redacted);
  }

  private static <T> List<T> each(List<T> all, UnaryOperator<T> change) {
    return all.stream().map(change).toList();
  }

  private @Nullable String orNull(@Nullable String text) {
    return text == null ? null : secrets.redact(text);
  }
}
