package dev.lastcall.report.page;

import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Pool;
import dev.lastcall.report.figures.PoolUse;
import dev.lastcall.report.figures.Sizing;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A pool as the probe found it. */
record PoolCard(String name, List<Fact> facts, List<String> advice) {

  static PoolCard of(PoolUse use, long end) {
    Pool pool = use.pool();
    List<Fact> facts = new ArrayList<>();
    facts.add(
        new Fact(
            "Kind",
            Words.of(pool.kind()).replace('-', ' ')
                + (pool.policy().isEmpty() ? "" : " with " + pool.policy())));
    facts.add(
        new Fact(
            "Threads",
            "core "
                + size(pool.coreSize())
                + ", maximum "
                + size(pool.maxSize())
                + ", "
                + Occupancy.of(use.runs(end)).peak()
                + " busy at the peak"));
    facts.add(
        new Fact(
            "Queue",
            "capacity "
                + size(pool.queueCapacity())
                + ", "
                + Occupancy.of(use.waits(end)).peak()
                + " waiting at the peak"));
    facts.add(new Fact("Jobs", jobs(use)));
    facts.add(new Fact("shutdown()", TimelineEvent.clock(pool.shutdown())));
    facts.add(
        new Fact(
            "shutdownNow()",
            TimelineEvent.clock(pool.shutdownNow())
                + (use.interrupted() == 0
                    ? ""
                    : "; " + Words.count(use.interrupted(), "job") + " interrupted")));
    facts.add(new Fact("Terminated", TimelineEvent.clock(pool.terminated())));
    return new PoolCard(
        pool.name(), facts, use.ranTasks() ? new Sizing(use, end).advice() : List.of());
  }

  private static String jobs(PoolUse use) {
    return use.jobs().isEmpty()
        ? "none"
        : use.fates().entrySet().stream()
            .map(fate -> fate.getValue() + " " + LostTasks.fate(fate.getKey()))
            .collect(Collectors.joining(", "));
  }

  private static String size(int size) {
    return size == Pool.UNBOUNDED ? "unbounded" : String.valueOf(size);
  }
}
