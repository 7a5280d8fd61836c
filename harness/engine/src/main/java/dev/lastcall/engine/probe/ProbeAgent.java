package dev.lastcall.engine.probe;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the probe into a target's JVM, with no change to the target. */
public final class ProbeAgent {
  /** The request header that carries a task's index, in decimal. */
  public static final String HEADER = Format.HEADER;

  /** The lowest index of a trial task. Such a task's jobs are left out of the evidence. */
  public static final int FIRST_TRIAL = Format.FIRST_TRIAL;

  private static final String AGENT = "lastcall-probe.jar";

  private ProbeAgent() {}

  /** The files that must be in the target's tools folder, by name. */
  public static Map<String, byte[]> files() {
    try (InputStream jar = ProbeAgent.class.getResourceAsStream(AGENT)) {
      return Map.of(AGENT, requireNonNull(jar, AGENT).readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The value of {@code JAVA_TOOL_OPTIONS} that starts the probe.
   *
   * @param own the value that the target would have had, which is kept
   */
  public static String javaToolOptions(String toolsFolder, @Nullable String own) {
    String probe = "-javaagent:" + toolsFolder + "/" + AGENT + "=" + toolsFolder;
    return own == null || own.isBlank() ? probe : probe + " " + own;
  }
}
