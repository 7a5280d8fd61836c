package dev.lastcall.files.read;

import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Units;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads one phase of {@code load}. */
final class PhaseReader {
  private PhaseReader() {}

  static Phase read(Value value, Replays replays) {
    if (value.entries().containsKey("replay")) {
      return RecordingReader.read(value, replays::phase);
    }
    Fields phase =
        Fields.of(value, Stream.concat(Keys.PHASE.names().stream(), Stream.of("replay")).toList());
    String kind = phase.oneOf(List.of("rate", "burst", "pause", "replay", "arrivals"));
    phase.onlyWith("to", "rate");
    phase.onlyWith("for", "rate");
    Value amount = phase.get(kind);
    return switch (kind) {
      case "rate" -> rate(phase);
      case "burst" -> new Phase.Burst(amount.integer());
      case "pause" -> new Phase.Rate(0, 0, amount.time());
      default -> arrivals(amount);
    };
  }

  private static Phase rate(Fields phase) {
    double from = phase.get("rate").as(Units::rate);
    return new Phase.Rate(
        from, phase.or("to", to -> to.as(Units::rate), from), phase.get("for").time());
  }

  private static Phase arrivals(Value value) {
    Path file = value.path();
    return value.explained(() -> ArrivalsFile.read(file));
  }
}
