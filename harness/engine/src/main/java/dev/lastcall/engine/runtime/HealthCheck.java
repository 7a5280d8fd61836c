package dev.lastcall.engine.runtime;

import java.time.Duration;
import java.util.List;

/**
 * A container's health check, from its Compose file and its image.
 *
 * @param timeout for one try
 * @param patience by when Docker would have called the container unhealthy
 */
public record HealthCheck(List<String> command, Duration timeout, Duration patience) {
  /** Between tries. The stated interval would make each run wait for nothing. */
  public static final Duration BEAT = Duration.ofMillis(250);
}
