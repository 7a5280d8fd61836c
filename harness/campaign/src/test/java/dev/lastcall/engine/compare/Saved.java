package dev.lastcall.engine.compare;

import dev.lastcall.history.Build;
import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Story;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.scenario.Expect;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes the runs of one build into a folder. Each is offered 100 tasks, one every 10 ms. */
record Saved(Path folder) {

  /** A passing run that rejects every task from the n-th until its signal. */
  static Story story(long signal, long toExit, int rejectsFrom) {
    return story(Expect.NOTHING, signal, toExit, rejectsFrom);
  }

  static Story story(Expect expect, long signal, long toExit, int rejectsFrom) {
    Story story = new Story(expect).sigterm(signal, 10_000).exit(signal + toExit, 143);
    for (int task = 0; task < 100; task++) {
      if (task < rejectsFrom && task * 10L < signal) {
        story.accepted(task * 10L).completed(signal + 150);
      } else {
        story.rejected(task * 10L);
      }
    }
    return story;
  }

  static Story clean(long signal) {
    return story(signal, 1000, 100);
  }

  /** As {@link #clean}, without the outcomes of so many tasks. */
  static History losing(long signal, int lost) {
    History whole = clean(signal).history();
    return whole.with(History::outcomes, whole.outcomes().subList(lost, whole.outcomes().size()));
  }

  static History with(History history, UnaryOperator<Provenance> change) {
    return history.with(History::provenance, change.apply(history.provenance()));
  }

  static History described(History history, String fault, String... settings) {
    var words = new Plan.Description(List.of("100."), List.of(fault), "Stop.");
    return with(
        history.with(History::plan, history.plan().with(Plan::description, words)),
        it -> it.with(Provenance::build, new Build(List.of(settings), null, null, null)));
  }

  Saved runs(Story... stories) {
    for (int i = 0; i < stories.length; i++) {
      run("story/run-00" + (i + 1), stories[i].history());
    }
    return this;
  }

  /** The build's digest is the folder's name. */
  Saved run(String path, History history) {
    String digest = "sha256:" + folder.getFileName();
    HistoryFile.write(
        folder.resolve(path), with(history, it -> it.with(Provenance::digest, digest)));
    return this;
  }
}
