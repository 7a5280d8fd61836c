package dev.lastcall.junit;

import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Submit.Http;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The request that hands the target one task. */
public final class SubmitSpec {
  private final Function<Http, Http> edits;

  private SubmitSpec(Function<Http, Http> edits) {
    this.edits = edits;
  }

  static SubmitSpec of(String method, String path) {
    return new SubmitSpec(it -> it.with(Http::path, path))
        .with(Http::method, method.toUpperCase(Locale.ROOT));
  }

  /** Adds a header, or replaces the one of this name. */
  public SubmitSpec header(String name, String value) {
    Map<String, String> header = Map.of(name, value);
    return new SubmitSpec(edits.andThen(it -> it.withHeaders(header)));
  }

  /** The body, which may hold {@code ${id}} and the other placeholders. */
  public SubmitSpec body(String text) {
    return with(Http::body, text);
  }

  /** The body is this file's text, placeholders included. */
  public SubmitSpec bodyFile(String file) {
    return new SubmitSpec(
        edits.andThen(it -> it.with(Http::body, SourceFile.read(UserPaths.of(file)).text())));
  }

  /** A CSV file. Each task takes the next row, whose cells are {@code ${data.COLUMN}}. */
  public SubmitSpec data(String file) {
    return with(Http::data, UserPaths.of(file));
  }

  /** The statuses that mean accepted, instead of any 2xx. */
  public SubmitSpec accepted(int... statuses) {
    return with(Http::accepted, setOf(statuses));
  }

  /** The statuses that mean "not now", instead of 429 and 503. */
  public SubmitSpec rejected(int... statuses) {
    return with(Http::rejected, setOf(statuses));
  }

  /** The form of {@code ${id}}. */
  public SubmitSpec ids(Submit.Ids form) {
    return with(Http::ids, form);
  }

  /** The server assigns the id, and gives it at this JSON Pointer in its reply. */
  public SubmitSpec idFromJson(String pointer) {
    return with(Http::assignedId, new Submit.AssignedId.Json(pointer));
  }

  /** The server assigns the id, and gives it at the end of the {@code Location} header. */
  public SubmitSpec idFromLocation() {
    return with(Http::assignedId, new Submit.AssignedId.Location());
  }

  /** Whether tasks share connections, as they do by default. */
  public SubmitSpec connections(Submit.Connections connections) {
    return with(Http::connections, connections);
  }

  /** How long an answer may take before the task counts as hung. */
  public SubmitSpec timeout(Duration timeout) {
    return with(Http::timeout, timeout);
  }

  SubmitSpec over(SubmitSpec defaults) {
    return new SubmitSpec(defaults.edits.andThen(edits));
  }

  Submit build() {
    return edits.apply(Records.blank(Http.class));
  }

  static Set<Integer> setOf(int... statuses) {
    return IntStream.of(statuses).boxed().collect(Collectors.toUnmodifiableSet());
  }

  private <T> SubmitSpec with(Editable.Component<Http, T> key, T value) {
    return new SubmitSpec(edits.andThen(it -> it.with(key, value)));
  }
}
