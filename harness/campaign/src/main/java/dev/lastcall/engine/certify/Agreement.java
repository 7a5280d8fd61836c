package dev.lastcall.engine.certify;

import dev.lastcall.history.Provenance;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Refuses parts of a certification that differ in what must be the same throughout. */
final class Agreement {
  private record Seen(Object value, Path where) {}

  private final Map<String, Seen> first = new HashMap<>();

  /** Requires this value to equal the first one given for the same subject. */
  void on(String subject, Object value, Path where) {
    Seen seen = first.computeIfAbsent(subject, unseen -> new Seen(value, where));
    if (!seen.value().equals(value)) {
      boolean brief = (seen.value().toString() + value).length() < 300;
      String how = subject + (brief ? ": " + seen.value() + " against " + value : "");
      throw new SetupException(
          Text.line(seen.where() + " and " + where + " differ in " + how)
              + ". One certificate needs the same artifact, scenarios and options throughout.");
    }
  }

  /** Requires a run to be of the same artifact, Lastcall and runtime as the others. */
  void onBuild(RunSeries series, Provenance provenance, Path where) {
    on("the Lastcall version", provenance.version(), where);
    on("the runtime", provenance.runtime(), where);
    on("the artifact of \"" + series.name() + '"', provenance.digest(), where);
  }

  /** Requires the shards to be all the parts of one plan, each once. */
  static void requireWhole(List<Shard> shards) {
    Agreement agree = new Agreement();
    Map<Integer, Path> found = new HashMap<>();
    for (Shard shard : shards) {
      Path folder = shard.folder();
      agree.on("the number of shards", shard.options().shards(), folder);
      agree.on("the number of runs", shard.options().runs(), folder);
      agree.on("whether stops are aimed", shard.options().aimed(), folder);
      agree.on("the seed", shard.options().seed(), folder);
      agree.on("the scenarios", shard.series().stream().map(RunSeries::name).toList(), folder);
      for (RunSeries series : shard.series()) {

        agree.on("the scenario or the signal times of \"" + series.name() + "\"", series, folder);
      }
      Path twin = found.put(shard.options().shard(), folder);
      if (twin != null) {
        throw new SetupException(
            "Shard " + shard.label() + " is given twice: " + twin + " and " + folder + ".");
      }
    }
    int count = shards.get(0).options().shards();
    List<String> missing =
        IntStream.rangeClosed(1, count)
            .filter(i -> !found.containsKey(i))
            .mapToObj(i -> i + "/" + count)
            .toList();
    if (!missing.isEmpty()) {
      throw new SetupException(
          "Missing shard "
              + String.join(", ", missing)
              + ". A certificate needs the folder of every shard.");
    }
  }
}
