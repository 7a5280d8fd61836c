package dev.lastcall.files.read;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Units;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;

/** Reads {@code faults}. */
final class FaultReader {
  private static final List<String> EFFECTS =
      List.of(
          "delay",
          "status",
          "broken",
          "latency",
          "bandwidth",
          "blackhole",
          "reset",
          "down",
          "curve");

  private final Replays replays;
  private final List<Workload> workloads;

  FaultReader(Replays replays, List<Workload> workloads) {
    this.replays = replays;
    this.workloads = workloads;
  }

  List<Fault> read(Value value) {
    return value.items().stream().map(item -> fault(item.fields(Keys.FAULT))).toList();
  }

  private Fault fault(Fields fault) {
    Effect effect = effect(fault);
    return new Fault(
        fault.get("target").text(),
        fault.or("at", Value::time, replays.defaultStart(effect, workloads)),
        fault.optional("for", Value::time),
        effect);
  }

  private Effect effect(Fields fault) {
    String kind = fault.oneOf(EFFECTS);
    fault.onlyWith("share", "delay", "status", "broken");
    fault.onlyWith("jitter", "latency");
    Value value = fault.get(kind);
    if ((kind.equals("delay") || kind.equals("latency")) && value.isMap()) {
      return recordedTime(fault, kind);
    }
    if (kind.equals("status") && fault.or("share", Value::isMap, false)) {
      int code = value.integer();
      return RecordingReader.read(
          fault.get("share"), (file, options) -> replays.status(code, file, options));
    }
    return switch (kind) {
      case "delay" -> new Effect.Delay(value.time(), share(fault));
      case "status" -> new Effect.Status(value.integer(), share(fault));
      case "broken" -> new Effect.Broken(value.choice(Effect.Broken.Reply.class), share(fault));
      case "latency" ->
          new Effect.Latency(value.time(), fault.or("jitter", Value::time, Duration.ZERO));
      case "bandwidth" -> new Effect.Bandwidth(value.as(Units::bandwidth));
      case "blackhole" -> switchedOn(value, new Effect.Blackhole());
      case "reset" -> switchedOn(value, new Effect.Reset());
      case "down" -> switchedOn(value, new Effect.Down());
      default -> curve(value.fields(Keys.CURVE));
    };
  }

  private Effect recordedTime(Fields fault, String kind) {
    for (String other : List.of("share", "jitter")) {
      if (fault.has(other)) {
        throw fault.get(other).keyError("cannot stand beside a replayed " + kind + ".");
      }
    }
    return RecordingReader.read(
        fault.get(kind), kind.equals("delay") ? replays::delay : replays::latency);
  }

  private static double share(Fields fault) {
    return fault.or("share", share -> share.as(Units::share), 1.0);
  }

  private static Effect switchedOn(Value value, Effect effect) {
    if (!value.flag()) {
      throw value.error("can only be true. To end a fault, give it a length with for.");
    }
    return effect;
  }

  private Effect curve(Fields curve) {
    List<Effect.Curve.Step> steps =
        curve.get("steps").items().stream()
            .map(item -> item.fields(Keys.STEP))
            .map(step -> new Effect.Curve.Step(step.get("after").time(), effect(step)))
            .toList();
    return new Effect.Curve(curve.or("source", Value::literal, "the scenario"), steps);
  }
}
