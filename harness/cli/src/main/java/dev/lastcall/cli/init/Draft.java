package dev.lastcall.cli.init;

import dev.lastcall.files.read.ScenarioSchema;
import java.util.stream.Collectors;

/** The places of a first scenario, in the order in which the file has them. */
final class Draft {
  private final Block file = new Block();
  private final Block whole =
      file.lines("# yaml-language-server: $schema=" + ScenarioSchema.FILE_NAME).under("target");

  final Block target = whole.later();
  final Block env = whole.under("env");
  final Block dependencies = file.under("dependencies");
  final Block setup = file.under("setup");
  final Block submit = section("The request that hands over one task.").under("submit");
  final Block outcomes = section("The evidence that a task was done.").under("outcomes");
  final Block load = file.lines("\n").under("load");
  final Block stop =
      section("SIGTERM in the middle of the load, and SIGKILL when the grace is over.").later();
  final Block expect = section("Each promise turns another check on.").later();

  String text() {
    return file.stream().collect(Collectors.joining("\n", "", "\n"));
  }

  private Block section(String purpose) {
    return file.lines("\n").note(purpose);
  }
}
