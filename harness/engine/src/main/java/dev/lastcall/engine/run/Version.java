package dev.lastcall.engine.run;

import java.util.Objects;

/** Lastcall's own version. */
public final class Version {
  private Version() {}

  /** The version in the engine's jar, or "unpackaged" when it runs from class files. */
  public static String current() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
