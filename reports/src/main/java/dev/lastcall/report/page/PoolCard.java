package dev.lastcall.report.page;

import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Pool;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.PoolUse;
import dev.lastcall.report.figures.Sizing;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.stream.Collectors;

/** A pool as the probe found it. */
record PoolCard(
    Pool pool,
    String owner,
    String kind,
    String core,
    String maximum,
    String capacity,
    int busy,
    int waiting,
    String jobs,
    String shutdown,
    String shutdownNow,
    String interrupted,
    String terminated,
    List<String> advice) {

  static PoolCard of(PoolUse use, Figures run) {
    long end = run.endOf(use.life());
    Pool pool = use.pool();
    return new PoolCard(
        pool,
        run.history().replicated() ? " of " + run.history().nameOf(use.life()) : "",
        Words.of(pool.kind()).replace('-', ' '),
        size(pool.coreSize()),
        size(pool.maxSize()),
        size(pool.queueCapacity()),
        Occupancy.of(use.runs(end)).peak(),
        Occupancy.of(use.waits(end)).peak(),
        use.fates().entrySet().stream()
            .map(fate -> fate.getValue() + " " + LostTasks.fate(fate.getKey()))
            .collect(Collectors.joining(", ")),
        TimelineEvent.clock(pool.shutdown()),
        TimelineEvent.clock(pool.shutdownNow()),
        use.interrupted() == 0 ? "" : Words.count(use.interrupted(), "job"),
        TimelineEvent.clock(pool.terminated()),
        use.ranTasks() ? new Sizing(use, end).advice() : List.of());
  }

  private static String size(int size) {
    return size == Pool.UNBOUNDED ? "unbounded" : String.valueOf(size);
  }
}
