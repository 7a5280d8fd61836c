package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Receipt;
import dev.lastcall.history.Schedule;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Vitals;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The evidence while it is gathered from one JVM after another. */
final class EvidenceBuilder {
  final BitSet received = new BitSet();
  final List<Receipt> receipts = new ArrayList<>();
  final List<Pool> pools = new ArrayList<>();
  final JobTable jobs = new JobTable();
  final Map<Integer, StackSample> stacks = new TreeMap<>();
  final List<Schedule> schedules = new ArrayList<>();
  final Map<Integer, StackSample> requestStacks = new TreeMap<>();

  /** How many codes the JVMs so far have used. */
  int codes;

  private @Nullable String gap;
  private @Nullable Vitals vitals;
  private boolean vitalsOfServer;

  /** Keeps the vitals of the JVM that got the requests, or else those of the last. */
  void vitals(Vitals jvm, boolean served) {
    if (served || !vitalsOfServer) {
      vitals = jvm;
      vitalsOfServer = served;
    }
  }

  /** Keeps the first reason, from which the others tend to follow. */
  void gap(String why) {
    if (gap == null) {
      gap = why;
    }
  }

  ProbeEvidence build() {
    IntUnaryOperator moved = jobs.sort();
    return new ProbeEvidence(
        gap,
        received,
        receipts.stream().sorted(Comparator.comparingLong(Receipt::at)).toList(),
        List.copyOf(pools),
        jobs,
        stacks.values().stream().map(sample -> move(sample, moved)).toList(),
        schedules.stream().map(EvidenceBuilder::noticedOnlyIfDead).toList(),
        Collections.unmodifiableMap(requestStacks),
        vitals == null ? null : move(vitals, moved));
  }

  /** The application may take an exception before the probe knows whether it was a death. */
  private static Schedule noticedOnlyIfDead(Schedule s) {
    return s.died() == NEVER ? s.with(Schedule::error, null).with(Schedule::noticed, false) : s;
  }

  private static Vitals move(Vitals vitals, IntUnaryOperator moved) {
    return new Vitals(
        vitals.signalled(),
        vitals.outOfMemory(),
        vitals.dump().stream()
            .map(d -> new Vitals.Dumped(d.kind(), move(d.stack(), moved)))
            .toList());
  }

  private static StackSample move(StackSample s, IntUnaryOperator moved) {
    return new StackSample(moved.applyAsInt(s.job()), s.at(), s.thread(), s.frames());
  }
}
