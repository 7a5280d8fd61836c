package dev.lastcall.junit;

import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Submit.Http;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The request that hands the target one task. */
public final class SubmitSpec extends TransportSpec<SubmitSpec> {
  private SubmitSpec(Function<Submit, Submit> edits) {
    super(Http.class, edits);
  }

  static SubmitSpec of(String method, String path) {
    return new SubmitSpec(it -> it)
        .with(Http::path, path)
        .with(Http::method, method.toUpperCase(Locale.ROOT));
  }

  @Override
  public SubmitSpec header(String name, String value) {
    Map<String, String> header = Map.of(name, value);
    return then(it -> ((Http) it).withHeaders(header));
  }

  /** The body, which may hold {@code ${id}} and the other placeholders. */
  public SubmitSpec body(String text) {
    return with(Http::body, text);
  }

  /** The body is this file's text, placeholders included. */
  public SubmitSpec bodyFile(String file) {
    return then(it -> ((Http) it).with(Http::body, SourceFile.read(UserPaths.of(file)).text()));
  }

  /** The statuses that mean accepted, instead of any 2xx. */
  public SubmitSpec accepted(int... statuses) {
    return with(Http::accepted, setOf(statuses));
  }

  /** The statuses that mean "not now", instead of 429 and 503. */
  public SubmitSpec rejected(int... statuses) {
    return with(Http::rejected, setOf(statuses));
  }

  /** The server assigns the id, and gives it at this JSON Pointer in its reply. */
  public SubmitSpec idFromJson(String pointer) {
    return with(Http::assignedId, new Submit.AssignedId.Json(pointer));
  }

  /** The server assigns the id, and gives it at the end of the {@code Location} header. */
  public SubmitSpec idFromLocation() {
    return with(Http::assignedId, new Submit.AssignedId.Location());
  }

  /** HTTP/1.1 or HTTP/2, plain or over TLS. HTTP/2 needs {@code dev.lastcall:lastcall-http2}. */
  public SubmitSpec protocol(Submit.Protocol protocol) {
    return with(Http::protocol, protocol);
  }

  /** Whether tasks share connections, as they do by default. */
  public SubmitSpec connections(Submit.Connections connections) {
    return with(Http::connections, connections);
  }

  static Set<Integer> setOf(int... statuses) {
    return IntStream.of(statuses).boxed().collect(Collectors.toUnmodifiableSet());
  }

  @Override
  SubmitSpec of(Function<Submit, Submit> all) {
    return new SubmitSpec(all);
  }
}
