package dev.lastcall.thumbnails;

import java.util.Locale;

/** A workload. Each has its own path, pool and dependency. */
public enum Kind {
  THUMBNAIL,
  PREVIEW;

  /** The name of its threads, metrics and rows. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Its path, both on this service and on its dependency. */
  public String path() {
    return "/" + label() + "s";
  }
}
