package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Span;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.history.Vitals;
import java.io.IOException;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Streams a history as format 2. Each list is a table of rows, and comes after the tables that its
 * indexes point into. {@link HistoryReader} and {@link LifeReader} mirror this class.
 */
public final class HistoryWriter {

  static final int FORMAT = 2;

  private final JsonGenerator json;

  /** The generator must come from an {@code ObjectMapper}. */
  public HistoryWriter(JsonGenerator json) {
    this.json = json;
  }

  public void write(History history) throws IOException {
    json.writeStartObject();
    json.writeNumberField("format", FORMAT);
    json.writeObjectField("plan", PlanFormat.write(history.plan()));
    json.writeObjectField("provenance", history.provenance());
    json.writeObjectField("tolerances", history.tolerances());
    json.writeStringField("cutShort", history.cutShort());
    table("tasks", history.tasks(), this::task);
    table("wordings", history.wordings(), w -> row(w.workload(), w.line(), w.lead(), w.trial()));
    table(
        "outcomes",
        history.outcomes(),
        o -> row(o.task(), Vocabulary.STATES.word(o.state()), time(o.seen()), o.wording()));
    table(
        "sightings",
        history.sightings(),
        s -> row(s.task(), Vocabulary.SIGHTINGS.word(s.kind()), s.at(), s.text()));
    table("polls", history.polls(), this::span);
    table("stalls", history.stalls(), this::span);
    table(
        "freezes",
        history.freezes(),
        f -> row(time(f.span().from()), time(f.span().to()), f.dependency()));
    table("marks", history.marks(), m -> row(Vocabulary.MARKS.word(m.kind()), time(m.at())));
    table("faults", history.faults(), this::fault);
    table("calls", history.calls(), c -> row(c.dependency(), time(c.at()), c.task(), c.context()));
    table("lives", history.lives(), this::life);
    json.writeEndObject();
  }

  static @Nullable Long time(long micros) {
    return micros == NEVER ? null : micros;
  }

  private void life(Life life) throws IOException {
    json.writeStartObject();
    json.writeNumberField("replica", life.replica());
    json.writeStringField("artifact", life.artifact());
    json.writeBooleanField("forwarded", life.forwarded());
    json.writeObjectField("started", time(life.started()));
    json.writeObjectField("ready", time(life.ready()));
    json.writeObjectField("terminating", time(life.terminating()));
    json.writeObjectField("signal", time(life.signal()));
    json.writeObjectField("delivered", time(life.delivered()));
    json.writeObjectField("killed", time(life.killed()));
    json.writeObjectField("exit", life.exit());
    probe(life.probe());
    json.writeEndObject();
  }

  private void probe(ProbeEvidence probe) throws IOException {
    json.writeStringField("probeGap", probe.gap());
    vitals(probe.vitals());
    table(
        "received", probe.received().stream()::iterator, (Integer task) -> json.writeNumber(task));
    table("pools", probe.pools(), this::pool);
    table("jobs", probe.jobs(), this::job);
    table("stacks", probe.stacks(), s -> stack(s.job(), s));
    table(
        "schedules",
        probe.schedules(),
        s -> row(s.pool(), s.name(), s.runs(), time(s.died()), s.error(), s.noticed()));
    table(
        "requestStacks",
        new TreeMap<>(probe.requestStacks()).entrySet(),
        request -> stack(request.getKey(), request.getValue()));
  }

  private void vitals(@Nullable Vitals vitals) throws IOException {
    if (vitals == null) {
      json.writeNullField("vitals");
      return;
    }
    json.writeObjectFieldStart("vitals");
    json.writeObjectField("signalled", time(vitals.signalled()));
    json.writeObjectField("outOfMemory", time(vitals.outOfMemory()));
    table(
        "dump",
        vitals.dump(),
        thread -> stack(Vocabulary.THREADS.word(thread.kind()), thread.stack()));
    json.writeEndObject();
  }

  private void stack(Object whose, StackSample stack) throws IOException {
    row(whose, time(stack.at()), stack.thread(), stack.frames());
  }

  private void task(Task task) throws IOException {
    Task.Trouble trouble = task.trouble();
    row(
        task.id(),
        task.workload(),
        task.due(),
        time(task.dispatched()),
        time(task.sent()),
        time(task.answered()),
        Vocabulary.ANSWERS.word(task.answer()),
        task.status(),
        trouble == null ? null : Vocabulary.TROUBLES.word(trouble),
        task.life(),
        time(task.written()),
        task.replySize());
  }

  private void span(Span span) throws IOException {
    row(time(span.from()), time(span.to()));
  }

  private void fault(AppliedFault fault) throws IOException {
    List<List<Object>> counters =
        new TreeMap<>(fault.counters())
            .entrySet().stream()
                .map(
                    each ->
                        List.<Object>of(Vocabulary.COUNTERS.word(each.getKey()), each.getValue()))
                .toList();
    row(
        fault.target(),
        fault.effect(),
        time(fault.planned()),
        time(fault.began()),
        time(fault.ended()),
        counters);
  }

  private void pool(Pool pool) throws IOException {
    row(
        pool.name(),
        Vocabulary.POOLS.word(pool.kind()),
        pool.coreSize(),
        pool.maxSize(),
        pool.queueCapacity(),
        pool.policy(),
        time(pool.shutdown()),
        time(pool.shutdownNow()),
        time(pool.terminated()));
  }

  private void job(Job job) throws IOException {
    Job.Origin origin = job.origin();
    row(
        job.task(),
        job.pool(),
        time(job.submitted()),
        time(job.started()),
        time(job.interrupted()),
        time(job.ended()),
        Vocabulary.FATES.word(job.fate()),
        job.error(),
        job.woken(),
        origin.code(),
        Vocabulary.TRIGGERS.word(origin.trigger()),
        origin.parent(),
        origin.host());
  }

  private interface RowWriter<T> {
    void write(T item) throws IOException;
  }

  private <T> void table(String name, Iterable<T> items, RowWriter<T> rows) throws IOException {
    json.writeArrayFieldStart(name);
    for (T item : items) {
      rows.write(item);
    }
    json.writeEndArray();
  }

  private void row(@Nullable Object... cells) throws IOException {
    json.writeObject(cells);
  }
}
