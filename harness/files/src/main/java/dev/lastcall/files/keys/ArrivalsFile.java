package dev.lastcall.files.keys;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * The file of an {@code arrivals} phase: a replay as it is played, with nothing left to work out.
 */
public final class ArrivalsFile {
  private static final int MEGABYTES = 80;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  record Saved(
      String source,
      double scale,
      double speed,
      long lengthNanos,
      List<Double> recorded,
      List<Long> arrivalMicros) {}

  private ArrivalsFile() {}

  /** Writes or replaces the file. */
  public static void write(Phase.Replay replay, Path file) throws IOException {
    JSON.writeValue(
        file.toFile(),
        new Saved(
            replay.source(),
            replay.scale(),
            replay.speed(),
            replay.length().toNanos(),
            replay.recorded(),
            replay.arrivals()));
  }

  /** Reads the file, or throws a {@link SetupException} that says why not. */
  public static Phase.Replay read(Path file) {
    SourceFile.require(file, MEGABYTES);
    try {
      Saved saved = JSON.readValue(file.toFile(), Saved.class);
      if (saved == null
          || saved.arrivalMicros().contains(null)
          || saved.recorded().contains(null)) {
        throw notArrivals(file);
      }
      return new Phase.Replay(
          saved.source(),
          saved.arrivalMicros(),
          Duration.ofNanos(saved.lengthNanos()),
          saved.recorded(),
          saved.scale(),
          saved.speed());
    } catch (JsonProcessingException e) {
      throw notArrivals(file);
    } catch (IOException e) {
      throw new SetupException(file + " cannot be read: " + e, e);
    }
  }

  private static SetupException notArrivals(Path file) {
    return new SetupException(
        file
            + " is not a whole file of arrivals as Lastcall writes them. To play a recording, use"
            + " replay.");
  }
}
