package dev.lastcall.report.certificate;

import java.util.List;

/** A heading of the page, and the lines beside it. */
record Fact(String name, List<String> lines) {
  static Fact of(String name, String line) {
    return new Fact(name, List.of(line));
  }

  static Fact of(String name, List<String> lines, String ifNone) {
    return lines.isEmpty() ? of(name, ifNone) : new Fact(name, lines);
  }
}
