package dev.lastcall.report.saved;

import dev.lastcall.history.Exit;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Schedule;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.history.Vitals;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads one life, with what the probe saw in it. */
final class LifeReader {

  private final Tables in;
  private final List<Task> tasks;

  LifeReader(Tables in, List<Task> tasks) {
    this.in = in;
    this.tasks = tasks;
  }

  Life read() throws IOException {
    return new Life(
        in.field("replica").atLeast(0),
        in.field("artifact").text(),
        in.field("forwarded").flag(),
        in.field("started").timeOrNever(),
        in.field("ready").timeOrNever(),
        in.field("terminating").timeOrNever(),
        in.field("signal").timeOrNever(),
        in.field("delivered").timeOrNever(),
        in.field("killed").timeOrNever(),
        in.field("exit").orNull(LifeReader::exit),
        probe());
  }

  private static Exit exit(SavedValue exit) {
    return new Exit(
        exit.get("at").time(),
        exit.get("code").atLeast(Integer.MIN_VALUE),
        exit.get("oomKilled").flag(),
        exit.get("memoryInLog").flag());
  }

  private ProbeEvidence probe() throws IOException {
    String gap = in.field("probeGap").orNull(SavedValue::text);
    Vitals vitals = in.field("vitals").orNull(this::vitals);
    BitSet received = received();
    List<Pool> pools = in.table("pools", LifeReader::pool);
    List<Job> jobs = in.table("jobs", row -> job(row, pools, row.get(8).flag(), origin(row)));
    if (jobs.stream()
        .anyMatch(job -> Math.max(job.origin().parent(), job.origin().host()) >= jobs.size())) {
      throw SavedValue.damaged("a job names another that is missing");
    }
    List<StackSample> stacks = in.table("stacks", row -> stack(row.get(0).index(0, jobs), row));
    List<Schedule> schedules =
        in.table("schedules", row -> schedule(row, pools, row.get(5).flag()));
    Map<Integer, StackSample> requests = new TreeMap<>();
    in.table("requestStacks", row -> Map.entry(row.get(0).index(0, tasks), stack(Job.NONE, row)))
        .forEach(request -> requests.put(request.getKey(), request.getValue()));
    return new ProbeEvidence(gap, received, pools, jobs, stacks, schedules, requests, vitals);
  }

  private Vitals vitals(SavedValue saved) {
    return new Vitals(
        saved.get("signalled").timeOrNever(),
        saved.get("outOfMemory").timeOrNever(),
        saved
            .get("dump")
            .list(
                row ->
                    new Vitals.Dumped(row.get(0).word(Vocabulary.THREADS), stack(Job.NONE, row))));
  }

  private static Job.Origin origin(SavedValue row) {
    return new Job.Origin(
        row.get(9).atLeast(Job.NONE),
        row.get(10).word(Vocabulary.TRIGGERS),
        row.get(11).atLeast(Job.NONE),
        row.get(12).atLeast(Job.NONE));
  }

  BitSet received() throws IOException {
    BitSet received = new BitSet();
    in.table("received", task -> task.index(0, tasks)).forEach(received::set);
    return received;
  }

  static Pool pool(SavedValue row) {
    return new Pool(
        row.get(0).text(),
        row.get(1).word(Vocabulary.POOLS),
        row.get(2).atLeast(Pool.UNBOUNDED),
        row.get(3).atLeast(Pool.UNBOUNDED),
        row.get(4).atLeast(Pool.UNBOUNDED),
        row.get(5).text(),
        row.get(6).timeOrNever(),
        row.get(7).timeOrNever(),
        row.get(8).timeOrNever());
  }

  Job job(SavedValue row, List<Pool> pools, boolean woken, Job.Origin origin) {
    return new Job(
        row.get(0).index(Task.NONE, tasks),
        row.get(1).index(0, pools),
        row.get(2).timeOrNever(),
        row.get(3).timeOrNever(),
        row.get(4).timeOrNever(),
        row.get(5).timeOrNever(),
        row.get(6).word(Vocabulary.FATES),
        row.get(7).orNull(in::shared),
        woken,
        origin);
  }

  StackSample stack(int job, SavedValue row) {
    return new StackSample(
        job, row.get(1).timeOrNever(), row.get(2).text(), row.get(3).list(in::shared));
  }

  static Schedule schedule(SavedValue row, List<Pool> pools, boolean noticed) {
    return new Schedule(
        row.get(0).index(0, pools),
        row.get(1).text(),
        row.get(2).whole(0, Long.MAX_VALUE),
        row.get(3).timeOrNever(),
        row.get(4).orNull(SavedValue::text),
        noticed);
  }
}
