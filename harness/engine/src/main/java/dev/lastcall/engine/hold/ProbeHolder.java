package dev.lastcall.engine.hold;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.history.Hold;
import dev.lastcall.probe.log.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Has the probe hold a hand-off. The probe lets go by itself, so only files pass between them. */
public record ProbeHolder(TargetProcess target) implements Holder {
  /** The files that make the probe list every hand-off, and hold none. */
  public static Map<String, byte[]> listing() {
    return plan(0, 0, Duration.ZERO);
  }

  /** The files that make it hold that hand-off of the first task from this one on to come to it. */
  public static Map<String, byte[]> plan(int nth, int fromTask, Duration limit) {
    return Map.of(
        Format.HOLD_FILE, (nth + " " + fromTask + " " + limit.toMillis()).getBytes(UTF_8));
  }

  /** The whole lines that the probe has written. In a listing, there is one for each hand-off. */
  public List<String> lines() {
    try (InputStream in =
        target
            .read(target.site().tools() + "/" + Format.HELD_FILE, 0)
            .orElse(InputStream.nullInputStream())) {
      String text = new String(in.readAllBytes(), UTF_8);
      return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void aim() {}

  @Override
  public Optional<Catch> caught() {
    return lines().stream().findFirst().map(Catch::parse);
  }

  @Override
  public void release() {}

  /** With no second line, the task was still held when the JVM ended. */
  @Override
  public Hold corrected(Hold assumed) {
    List<String> lines = lines();
    if (lines.size() < 2) {
      return assumed;
    }
    String[] end = lines.get(lines.size() - 1).split("\t", 2);
    long ended = assumed.began() + Long.parseLong(end[0]);
    return assumed.with(Hold::ended, ended).with(Hold::metStop, Boolean.parseBoolean(end[1]));
  }
}
