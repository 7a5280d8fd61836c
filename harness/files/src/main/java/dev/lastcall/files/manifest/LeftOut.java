package dev.lastcall.files.manifest;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a manifest says that is not applied. Reports show it, so it never holds a value. */
final class LeftOut {
  private final Set<String> phrases = new LinkedHashSet<>();

  void add(String what, String why) {
    phrases.add(what + " (" + why + ")");
  }

  List<String> phrases() {
    return List.copyOf(phrases);
  }
}
