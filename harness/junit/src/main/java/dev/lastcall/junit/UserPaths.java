package dev.lastcall.junit;

import java.nio.file.Path;

/** The paths in a scenario that is stated in Java start from the working directory. */
final class UserPaths {
  static Path of(String text) {
    return Path.of(text).toAbsolutePath().normalize();
  }
}
