package dev.lastcall.probe.watch;

import org.jspecify.annotations.Nullable;

/** Whether a class is or extends a library's type, which the probe knows only by name. */
final class Subtypes extends ClassValue<Boolean> {
  private final String name;

  Subtypes(String name) {
    this.name = name;
  }

  @Override
  protected Boolean computeValue(Class<?> type) {
    return supertype(type, name) != null;
  }

  /** The class or interface of this name that a class is or extends. */
  static @Nullable Class<?> supertype(@Nullable Class<?> start, String name) {
    if (start == null || start.getName().equals(name)) {
      return start;
    }
    for (Class<?> face : start.getInterfaces()) {
      Class<?> found = supertype(face, name);
      if (found != null) {
        return found;
      }
    }
    return supertype(start.getSuperclass(), name);
  }
}
