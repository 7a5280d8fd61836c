package dev.lastcall.scenario;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Where the evidence of what became of each task is.
 *
 * @param states what each of the target's words means. An id with no state is completed, and a
 *     state that is not listed is no outcome.
 */
public record Outcomes(
    @FileKey(value = "Where the rows are read.", inline = true) Source source,
    Map<String, State> states,
    @FileKey(
            value = "A second source, read only to see repeats.",
            except = {"status", "response"})
        @Nullable Source once,
    @FileKey(
            value = "Words in which one success line may differ from another.",
            as = KeyType.LITERAL,
            or = "")
        List<String> ignoreWords)
    implements Editable<Outcomes> {

  /** The meaning of states in a scenario that lists none. */
  public static final Map<String, State> DEFAULT_STATES =
      Map.of(
          "completed", State.COMPLETED, "failed", State.FAILED, "handed-back", State.HANDED_BACK);

  public Outcomes {
    states = Collections.unmodifiableMap(new TreeMap<>(states));
    ignoreWords = List.copyOf(ignoreWords);
  }

  /** Outcomes with no second source. */
  public Outcomes(Source source, Map<String, State> states) {
    this(source, states, null, List.of());
  }

  /** One piece of evidence: an id, and the target's word for its state if there is one. */
  public record Row(String id, @Nullable String state) {}

  /** A place to read rows from. Other modules may add kinds. */
  public interface Source {}

  /** A query on the named database, or else on the only one. */
  public record Sql(
      @FileKey(name = "sql", value = "A query for an id and an optional state.") String query,
      @FileKey("The database to query, if there are several.") @Nullable String database)
      implements Source, Editable<Sql> {}

  /** A file that the target writes. */
  public record File(
      @FileKey(name = "file", value = "A file with an id a line, then an optional state.")
          String path)
      implements Source {}

  /** Successful calls to a stubbed dependency that carry a task's id in their URL or body. */
  @FileKey("An http dependency whose calls carry the ids.")
  public record Calls(
      @FileKey(name = "to", value = "An http dependency.", shorthand = true) String dependency,
      @FileKey(value = "Only calls with this method.", as = KeyType.METHOD) @Nullable String method,
      @FileKey(name = "path", value = "Only calls whose path starts so.", as = KeyType.URL_PATH)
          @Nullable String pathPrefix,
      @FileKey(
              name = "id",
              value = "A JSON Pointer to the id in a call's body.",
              as = KeyType.LITERAL)
          @Nullable String idPointer)
      implements Source, Editable<Calls> {}

  /** Messages that the target publishes with a task's id in them. */
  @FileKey("Messages that the target publishes to a broker.")
  public record Messages(
      @FileKey(name = "from", value = "A kafka or rabbitmq dependency.") String broker,
      @FileKey(value = "The Kafka topic.", as = KeyType.LITERAL) @Nullable String topic,
      @FileKey(value = "The RabbitMQ queue.", as = KeyType.LITERAL) @Nullable String queue,
      @FileKey(name = "id", value = "A JSON Pointer to the id in a message.", as = KeyType.LITERAL)
          @Nullable String idPointer,
      @FileKey(name = "state", value = "A JSON Pointer to the state.", as = KeyType.LITERAL)
          @Nullable String statePointer)
      implements Source, Editable<Messages> {}

  /** Log lines that contain a text. */
  public record Log(
      @FileKey(
              name = "log",
              value = "Part of a log line, with ${id} and maybe ${state}.",
              as = KeyType.LINE)
          String line)
      implements Source {}

  /** Log lines that are JSON. The texts of {@code where} may hold the run's placeholders. */
  @FileKey(name = "log", value = "Or the fields of a JSON log.")
  public record JsonLog(
      @FileKey(name = "id", value = "A JSON Pointer to the id, such as /job.") String idPointer,
      @FileKey(name = "state", value = "A JSON Pointer to the state.")
          @Nullable String statePointer,
      @FileKey("The text that a line must have at each JSON Pointer.") Map<String, String> where)
      implements Source, Editable<JsonLog> {
    public JsonLog {
      where = Collections.unmodifiableMap(new TreeMap<>(where));
    }
  }

  /**
   * The reply itself: a synchronous service has completed what it accepts, unless the reply lacks a
   * text that is stated here.
   */
  @FileKey(
      value = "The reply itself, for a synchronous service.",
      or = "true",
      refusal = "can only be true, or a map with ends-with or contains.")
  public record Response(
      @FileKey(value = "The last text of a whole reply, such as '[DONE]'.", as = KeyType.LITERAL)
          @Nullable String endsWith,
      @FileKey(value = "A text that every whole reply holds.", as = KeyType.LITERAL)
          @Nullable String contains)
      implements Source, Editable<Response> {
    /** Any reply that accepts its task. */
    public Response() {
      this(null, null);
    }

    /** Whether it says how a whole reply can be told from one that ended early. */
    public boolean hasRule() {
      return endsWith != null || contains != null;
    }
  }

  /** What the target says when it is asked about a task. */
  @FileKey("A path with ${id} at which the target gives a state.")
  public record Status(
      @FileKey(value = "A path with ${id}.", as = KeyType.URL_PATH, shorthand = true) String path,
      @FileKey(
              name = "json",
              value = "A JSON Pointer to the state, such as /state.",
              as = KeyType.LITERAL)
          @Nullable String pointer)
      implements Source {}

  /** Java code that returns every row so far, each time that it is called. */
  public record Callback(Callable<? extends Collection<Row>> rows) implements Source {}
}
