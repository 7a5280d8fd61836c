package dev.lastcall.junit;

import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Submit;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * How the target is handed one task, by any transport.
 *
 * @param <S> the transport's own chain
 */
public abstract class TransportSpec<S extends TransportSpec<S>> {
  private final Class<? extends Submit> record;
  private final Function<Submit, Submit> edits;

  TransportSpec(Class<? extends Submit> record, Function<Submit, Submit> edits) {
    this.record = record;
    this.edits = edits;
  }

  /** The same kind of chain, with other edits. */
  abstract S of(Function<Submit, Submit> all);

  /** Adds a header, or replaces the one of this name. */
  public S header(String name, String value) {
    return then(
        submit -> {
          Map<String, String> all = new LinkedHashMap<>(submit.headers());
          all.put(name, value);
          return Records.with(submit, Submit::headers, Collections.unmodifiableMap(all));
        });
  }

  /** A CSV file. Each task takes the next row, whose cells are {@code ${data.COLUMN}}. */
  public S data(String file) {
    return with(Submit::data, UserPaths.of(file));
  }

  /** The form of {@code ${id}}. */
  public S ids(Submit.Ids form) {
    return with(Submit::ids, form);
  }

  /** How long an answer may take before the task counts as hung. */
  public S timeout(Duration timeout) {
    return with(Submit::timeout, timeout);
  }

  /** Defaults of another transport do not apply. */
  final TransportSpec<?> over(TransportSpec<?> defaults) {
    return defaults.record == record ? of(defaults.edits.andThen(edits)) : this;
  }

  final Submit build() {
    return edits.apply(Records.blank(record));
  }

  final S then(Function<Submit, Submit> edit) {
    return of(edits.andThen(edit));
  }

  @SuppressWarnings("unchecked") // Each chain names only its own record's keys.
  final <R extends Submit, T> S with(Editable.Component<R, T> key, T value) {
    return then(submit -> Records.with((R) submit, key, value));
  }
}
