package dev.lastcall.engine.runtime;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Makes a runtime known to the engine, through {@link java.util.ServiceLoader}. */
public interface RuntimeProvider {

  /** The runtime's name. */
  String name();

  /** Why the runtime cannot be used on this machine, or empty if it can. */
  Optional<String> unavailable();

  /** What the runtime needs and what it finds here, a line each. Starts nothing. */
  List<String> diagnose();

  ServiceRuntime open();

  /**
   * Copies the jars and settings of an image's application into a folder. It pulls and starts
   * nothing, so the result is empty unless the runtime has the image.
   */
  default Optional<ImageContents> readImage(String name, Path into) {
    return Optional.empty();
  }
}
