package dev.lastcall.files.read;

import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads {@code expect}. */
final class ExpectReader {
  private ExpectReader() {}

  /** Each layer overrides those before it, key by key. */
  static Expect read(List<Value> layers) {
    return layers.stream()
        .map(layer -> layer.fields(Keys.EXPECT))
        .reduce((defaults, own) -> own.over(defaults))
        .map(ExpectReader::expect)
        .orElse(Expect.NOTHING);
  }

  /** The promises that a file makes for the workloads of a saved run. */
  static List<Expect> ofWorkloads(Fields top, List<String> names) {
    Map<String, Value> named = top.or("workloads", Value::entries, Map.of());
    named.forEach(
        (name, workload) -> {
          if (!names.contains(name)) {
            throw workload.keyError(
                "the run has no such workload. " + Spelling.advice(name, names));
          }
        });
    List<Expect> promises = new ArrayList<>();
    for (String name : names) {
      Value own = named.get(name);
      if (own == null && !top.has("expect") && (top.has("workloads") || !top.has("load"))) {
        throw top.owner().keyError("has no expect for the workload " + Spelling.quote(name) + ".");
      }
      List<Fields> layers = own == null ? List.of(top) : List.of(top, own.fields(Keys.WORKLOAD));
      promises.add(read(WorkloadReader.stated(layers, "expect")));
    }
    return promises;
  }

  private static Expect expect(Fields expect) {
    return new Expect(
        expect.optional("capacity", Value::integer),
        expect.optional("rejections", ExpectReader::rejections),
        expect.optional("drain", Value::time),
        expect.optional("interrupt", Value::time),
        expect.optional("intake", Value::time),
        expect.optional("recovery", Value::time),
        expect.optional("context", Value::text),
        expect.optional("pool", Value::literal),
        expect.or("errors", ExpectReader::errors, Expect.Errors.NONE),
        expect.or("duplicates", Value::flag, false),
        expect.or("failed", ExpectReader::share, 0.0),
        expect.optional("resets", ExpectReader::share));
  }

  private static Expect.Errors errors(Value value) {
    if (!value.isMap()) {
      return new Expect.Errors(share(value), Set.of());
    }
    Fields errors = value.fields(Keys.ERRORS);
    if (errors.has("status") && errors.get("status").items().isEmpty()) {
      throw errors.get("status").error("lists no status. Leave it out to allow any error.");
    }
    return new Expect.Errors(
        share(errors.get("max")), errors.or("status", SubmitReader::statuses, Set.of()));
  }

  private static double share(Value value) {
    return value.as(Units::share);
  }

  private static Expect.Rejections rejections(Value value) {
    if (!value.isMap()) {
      return new Expect.Rejections(share(value), null);
    }
    Fields rejections = value.fields(Keys.REJECTIONS);
    return new Expect.Rejections(
        rejections.or("max", ExpectReader::share, 1.0), rejections.optional("within", Value::time));
  }
}
