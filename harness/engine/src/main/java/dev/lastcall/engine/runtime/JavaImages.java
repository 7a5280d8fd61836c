package dev.lastcall.engine.runtime;

/** The images that have Java. */
public final class JavaImages {
  private JavaImages() {}

  /** The one for when nothing says which release. */
  public static String usual() {
    return Settings.get("image.java").orElseGet(() -> of(Runtime.version().feature()));
  }

  public static String of(int release) {
    return Settings.get("image.java." + release).orElse("eclipse-temurin:" + release + "-jre");
  }
}
