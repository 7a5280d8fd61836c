package dev.lastcall.rabbitmq;

import dev.lastcall.engine.load.TaskRows;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.io.IOException;

/** Tasks as messages that are published to RabbitMQ. */
public final class RabbitmqTransportKind implements TransportKind {
  @Override
  public boolean carries(Submit submit) {
    return submit instanceof RabbitmqSubmit;
  }

  @Override
  public void require(Workload workload) {
    TaskRows.requireEachFits(
        workload,
        values -> {
          var template = new MessageTemplate(workload, values);
          return cells -> template.fill(cells, "", 0);
        });
  }

  @Override
  public Transport open(Workload workload, Wiring wiring) {
    var submit = (RabbitmqSubmit) workload.submit();
    return new RabbitmqInbox(
        wiring.dependency(submit.broker(), RunningBroker.class),
        submit,
        new MessageTemplate(workload, wiring.values()));
  }

  /** No broker runs yet, so this only writes the messages and encodes them. */
  @Override
  public void warmUp(int tasks) throws IOException {
    Submit submit = Records.blank(RabbitmqSubmit.class).with(RabbitmqSubmit::queue, "warm-up");
    var template =
        new MessageTemplate(
            Records.blank(Workload.class).with(Workload::submit, submit), name -> "");
    for (int number = 0; number < tasks; number++) {
      String id = "task-" + number;
      MessageTemplate.Filled message = template.fill(name -> id, id, number);
      message.properties().toFrame(1, message.body().length).getPayload();
    }
  }
}
