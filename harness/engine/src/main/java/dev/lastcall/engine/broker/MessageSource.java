package dev.lastcall.engine.broker;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.outcome.JsonText;
import dev.lastcall.engine.outcome.Match;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.outcome.Source;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.Outcomes;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Outcomes from the messages that the target publishes. */
public record MessageSource(Outcomes.Messages wanted, TaskIds ids, Subscription subscription)
    implements Source {
  /** How long a message may take from its publisher, through the broker, to the harness. */
  private static final long LAG = 25_000;

  /**
   * One message.
   *
   * @param labels its key or correlation id, and the values of its headers
   * @param nanoTime when it reached the harness
   */
  public record Message(String body, List<String> labels, long nanoTime) {}

  /** Receives a topic's or a queue's messages as they come, and takes none from the target. */
  public interface Subscription extends AutoCloseable {
    /** Hands over the new ones. Unless the reading is live, that is all that the broker has. */
    void read(Reading reading, Consumer<Message> sink) throws InterruptedException;

    /** What to check if no message comes, with the topics or queues that exist. */
    String advice();

    @Override
    void close();
  }

  @Override
  public Sight sight() {
    return new Sight(
        Sight.Kind.MESSAGES, true, wanted.statePointer() != null, false, LAG, wanted.broker());
  }

  @Override
  public boolean read(Reading reading, Consumer<Match> sink) throws InterruptedException {
    subscription.read(reading, message -> match(message, sink));
    return true;
  }

  private void match(Message message, Consumer<Match> sink) {
    String state = field(message, wanted.statePointer());
    if (state == null && wanted.statePointer() != null) {
      return;
    }
    var line = new Match.Line(message.body(), 0, 0);
    for (String id : idsIn(message)) {
      sink.accept(new Match(List.of(id), state, message.nanoTime(), line));
    }
  }

  /** Headers are often copied from another message, so they count only if the body has no id. */
  private List<String> idsIn(Message message) {
    if (wanted.idPointer() != null) {
      String id = field(message, wanted.idPointer());
      return id == null ? List.of() : List.of(id);
    }
    List<String> inBody = idsWithin(message.body());
    return inBody.isEmpty() ? idsWithin(String.join(" ", message.labels())) : inBody;
  }

  private List<String> idsWithin(String text) {
    return ids.within(text).mapToObj(ids::of).toList();
  }

  private static @Nullable String field(Message message, @Nullable String pointer) {
    if (pointer == null) {
      return null;
    }
    JsonNode value = JsonText.parse(message.body()).at(pointer);
    return value.isValueNode() && !value.isNull() ? value.asText() : null;
  }

  @Override
  public String advice() {
    return "outcomes.messages needs one message for each task, with its id "
        + (wanted.idPointer() == null
            ? "in the body, the key or a header"
            : "at " + wanted.idPointer())
        + ". "
        + subscription.advice();
  }

  @Override
  public void close() {
    subscription.close();
  }
}
