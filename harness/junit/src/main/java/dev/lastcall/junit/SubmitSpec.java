package dev.lastcall.junit;

import dev.lastcall.files.read.NamedFiles;
import dev.lastcall.scenario.Submit;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The request that hands the target one task. */
public final class SubmitSpec {
  private static final class Draft {
    final Map<String, String> headers = new LinkedHashMap<>();
    @Nullable String body;
    Set<Integer> accepted = Set.of();
    Set<Integer> rejected = Submit.DEFAULT_REJECTED;
    Submit.Ids ids = Submit.Ids.TEXT;
    Submit.@Nullable AssignedId assignedId;
    Submit.Connections connections = Submit.Connections.KEEP_ALIVE;
    Duration timeout = Submit.DEFAULT_TIMEOUT;
  }

  private final String method;
  private final String path;
  private final Consumer<Draft> edits;

  private SubmitSpec(String method, String path, Consumer<Draft> edits) {
    this.method = method;
    this.path = path;
    this.edits = edits;
  }

  static SubmitSpec of(String method, String path) {
    return new SubmitSpec(method.toUpperCase(Locale.ROOT), path, draft -> {});
  }

  /** Adds a header, or replaces the one of this name. */
  public SubmitSpec header(String name, String value) {
    Map<String, String> header = Map.of(name, value);
    return with(
        draft -> {
          draft.headers.keySet().removeIf(name::equalsIgnoreCase);
          draft.headers.putAll(header);
        });
  }

  public SubmitSpec body(String text) {
    return with(draft -> draft.body = text);
  }

  /** The body is this file's text, placeholders included. */
  public SubmitSpec bodyFile(String file) {
    return with(draft -> draft.body = NamedFiles.text(UserPaths.of(file)));
  }

  /** The statuses that mean accepted, instead of any 2xx. */
  public SubmitSpec accepted(int... statuses) {
    Set<Integer> accepted = setOf(statuses);
    return with(draft -> draft.accepted = accepted);
  }

  /** The statuses that mean "not now", instead of 429 and 503. */
  public SubmitSpec rejected(int... statuses) {
    Set<Integer> rejected = setOf(statuses);
    return with(draft -> draft.rejected = rejected);
  }

  /** The form of {@code ${id}}. */
  public SubmitSpec ids(Submit.Ids form) {
    return with(draft -> draft.ids = form);
  }

  /** The server assigns the id, and gives it at this JSON Pointer in its reply. */
  public SubmitSpec idFromJson(String pointer) {
    return with(draft -> draft.assignedId = new Submit.AssignedId.Json(pointer));
  }

  /** The server assigns the id, and gives it at the end of the {@code Location} header. */
  public SubmitSpec idFromLocation() {
    return with(draft -> draft.assignedId = new Submit.AssignedId.Location());
  }

  public SubmitSpec connections(Submit.Connections connections) {
    return with(draft -> draft.connections = connections);
  }

  /** How long an answer may take before the task counts as hung. */
  public SubmitSpec timeout(Duration timeout) {
    return with(draft -> draft.timeout = timeout);
  }

  SubmitSpec over(SubmitSpec defaults) {
    return new SubmitSpec(method, path, defaults.edits.andThen(edits));
  }

  Submit build() {
    Draft draft = new Draft();
    edits.accept(draft);
    return new Submit(
        method,
        path,
        draft.headers,
        draft.body,
        draft.accepted,
        draft.rejected,
        draft.ids,
        draft.assignedId,
        draft.connections,
        draft.timeout);
  }

  private static Set<Integer> setOf(int... statuses) {
    return IntStream.of(statuses).boxed().collect(Collectors.toUnmodifiableSet());
  }

  private SubmitSpec with(Consumer<Draft> edit) {
    return new SubmitSpec(method, path, edits.andThen(edit));
  }
}
