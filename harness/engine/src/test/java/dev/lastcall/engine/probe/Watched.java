package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Schedule;
import dev.lastcall.history.Task;
import java.util.List;

/** What the probe saw of a program, and what the program printed. */
record Watched(ProbeEvidence evidence, String output) {
  Pool pool(String name) {
    List<Pool> named = evidence.pools().stream().filter(p -> p.name().equals(name)).toList();
    assertThat(named).as("%s among %s", name, evidence.pools()).hasSize(1);
    return named.get(0);
  }

  Pool poolOf(Job job) {
    return evidence.pools().get(job.pool());
  }

  List<Job> jobs(String pool) {
    int index = evidence.pools().indexOf(pool(pool));
    return evidence.jobs().stream().filter(job -> job.pool() == index).toList();
  }

  List<Schedule> schedules(String pool) {
    return evidence.schedules().stream()
        .filter(s -> evidence.pools().get(s.pool()).name().startsWith(pool))
        .toList();
  }

  /** The one job of a task. */
  Job job(int task) {
    List<Job> jobs = evidence.jobs().stream().filter(job -> job.task() == task).toList();
    assertThat(jobs).hasSize(1);
    return jobs.get(0);
  }

  /** The jobs of a task, in the order in which they were submitted. */
  List<Job> jobsOf(int task) {
    return evidence.jobs().stream().filter(job -> job.task() == task).toList();
  }

  /** A task's jobs in brief, each after its pool's name. */
  List<String> journey(int task) {
    return jobsOf(task).stream().map(job -> poolOf(job).name() + " " + brief(job)).toList();
  }

  /** The names of the pools that were given any task's work. */
  List<String> poolsWithTasks() {
    return evidence.jobs().stream()
        .filter(job -> job.task() != Task.NONE)
        .map(job -> poolOf(job).name())
        .distinct()
        .toList();
  }

  /** The frames of the thread that was last seen handling a task's request or message. */
  String requestStack(int task) {
    assertThat(evidence.requestStacks()).containsKey(task);
    return String.join("\n", evidence.requestStacks().get(task).frames());
  }

  Job at(int index) {
    return evidence.jobs().get(index);
  }

  /** A pool's jobs in brief, such as "3 THREW interrupted java.io.IOException: why". */
  List<String> story(String pool) {
    return jobs(pool).stream().map(Watched::brief).toList();
  }

  static String brief(Job job) {
    return (job.task() == Task.NONE ? "-" : job.task())
        + " "
        + job.fate()
        + (job.interrupted() == NEVER ? "" : " interrupted")
        + (job.error() == null
            ? ""
            : " " + job.error().replace("java.lang.IllegalStateException: ", ""));
  }
}
