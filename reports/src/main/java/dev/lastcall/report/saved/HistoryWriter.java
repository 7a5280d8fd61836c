package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.report.write.Json;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Streams a history as format 1. Each list is a table of rows, and comes after the tables that its
 * indexes point into. {@link HistoryReader} mirrors this class line by line.
 */
public final class HistoryWriter {
  static final int FORMAT = 1;

  private final JsonGenerator json;

  /** The generator must come from an {@code ObjectMapper}. */
  public HistoryWriter(JsonGenerator json) {
    this.json = json;
  }

  public void write(History history) throws IOException {
    ProbeEvidence probe = history.probe();
    json.writeStartObject();
    json.writeNumberField("format", FORMAT);
    json.writeObjectField("plan", PlanFormat.write(history.plan()));
    json.writeObjectField("provenance", PlanFormat.write(history.provenance()));
    json.writeObjectField("exit", exit(history.exit()));
    json.writeStringField("cutShort", history.cutShort());
    json.writeStringField("probeGap", probe.gap());
    table("tasks", history.tasks(), this::task);
    table(
        "outcomes",
        history.outcomes(),
        o -> row(o.task(), Vocabulary.STATES.word(o.state()), time(o.seen())));
    table("polls", history.polls(), this::span);
    table("stalls", history.stalls(), this::span);
    table("marks", history.marks(), m -> row(Vocabulary.MARKS.word(m.kind()), time(m.at())));
    table("faults", history.faults(), this::fault);
    table("calls", history.calls(), c -> row(c.dependency(), time(c.at()), c.task(), c.context()));
    table(
        "received", probe.received().stream()::iterator, (Integer task) -> json.writeNumber(task));
    table("pools", probe.pools(), this::pool);
    table("jobs", probe.jobs(), this::job);
    table("stacks", probe.stacks(), s -> row(s.job(), time(s.at()), s.thread(), s.frames()));
    table(
        "schedules",
        probe.schedules(),
        s -> row(s.pool(), s.name(), s.runs(), time(s.died()), s.error()));
    json.writeEndObject();
  }

  static @Nullable Long time(long micros) {
    return micros == NEVER ? null : micros;
  }

  private static @Nullable ObjectNode exit(@Nullable Exit exit) {
    return exit == null
        ? null
        : Json.object()
            .put("at", exit.at())
            .put("code", exit.code())
            .put("outOfMemory", exit.outOfMemory());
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
        trouble == null ? null : Vocabulary.TROUBLES.word(trouble));
  }

  private void span(Span span) throws IOException {
    row(time(span.from()), time(span.to()));
  }

  private void fault(AppliedFault fault) throws IOException {
    row(
        fault.target(),
        fault.effect(),
        time(fault.planned()),
        time(fault.began()),
        time(fault.ended()),
        fault.touched());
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
    row(
        job.task(),
        job.pool(),
        time(job.submitted()),
        time(job.started()),
        time(job.interrupted()),
        time(job.ended()),
        Vocabulary.FATES.word(job.fate()),
        job.error());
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
