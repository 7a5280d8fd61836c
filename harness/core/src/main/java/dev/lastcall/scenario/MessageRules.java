package dev.lastcall.scenario;

import java.util.Locale;

/** Rules that all brokers share. */
public final class MessageRules {
  private MessageRules() {}

  /** Refuses a message that goes to no such broker, or that nothing could tie to an outcome. */
  public static void require(Key key, Workload workload, Scenario scenario) {
    Submit submit = workload.submit();
    String name = String.valueOf(submit.broker());
    key.then("to")
        .require(
            TargetRules.named(key.then("to"), name, scenario).carrier() == submit.carrier(),
            Spelling.quote(name)
                + " is not a "
                + submit.carrier().name().toLowerCase(Locale.ROOT)
                + " dependency.");
    key.require(
        workload.expect().context() != null || SubmitRules.sendsId(submit),
        "nothing ties a task to its outcome. Put ${id} in the message.");
    Key.of(scenario, workload)
        .then("outcomes")
        .require(
            !(workload.outcomes().source() instanceof Outcomes.Response),
            "a broker's reply says nothing of the work. Name a source such as log, sql or"
                + " messages.");
  }

  static void requireSource(Key key, Outcomes.Messages messages, Scenario scenario) {
    Carrier carrier = TargetRules.named(key.then("from"), messages.broker(), scenario).carrier();
    String broker = Spelling.quote(messages.broker());
    key.then("from").require(carrier != null, broker + " is not a kafka or rabbitmq dependency.");
    boolean kafka = carrier == Carrier.KAFKA;
    String wanted = kafka ? "topic" : "queue";
    key.then(kafka ? "queue" : "topic")
        .require(
            (kafka ? messages.queue() : messages.topic()) == null,
            "is not for " + broker + ". Use " + wanted + ".");
    String name = kafka ? messages.topic() : messages.queue();
    key.require(name != null && !name.isBlank(), "needs a " + wanted + ".");
    HttpRules.requirePointer(key.then("id"), messages.idPointer());
    HttpRules.requirePointer(key.then("state"), messages.statePointer());
  }
}
