package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import dev.lastcall.probe.watch.Messages.Message;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The moments at which a broker's client, or a container on top of it, hands a message over. */
final class Deliveries {
  private static final PrivateField RECORDS = new PrivateField("records");
  private static final PrivateField KEY = new PrivateField("key");
  private static final PrivateField VALUE = new PrivateField("value");
  private static final PrivateField PROPERTIES = new PrivateField("props");
  private static final PrivateField BODY = new PrivateField("body");

  /** What a call to a RabbitMQ consumer has captured. A delivery has properties and a body. */
  private static final ClassValue<Field[]> CAPTURED =
      new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> call) {
          Field[] found = new Field[2];
          for (Field field : WorkLayer.instanceFields(call)) {
            boolean body = field.getType() == byte[].class;
            if ((body || field.getType().getName().endsWith("BasicProperties"))
                && PrivateField.open(field)) {
              found[body ? 1 : 0] = field;
            }
          }
          return found[0] == null ? new Field[0] : found;
        }
      };

  /** A thread that asks for more, or closes its consumer, is done with what it had. */
  static void polling() {
    Context context = poller();
    if (context == null) {
      return;
    }
    context.reading = null;
    Frame frame = context.top;
    if (frame != null) {
      frame.endItems(null);
    }
  }

  static void polled(Object batch) throws ReflectiveOperationException {
    int count = 0;
    for (Object partition : ((Map<?, ?>) requireNonNull(RECORDS.of(batch))).values()) {
      int size = ((List<?>) partition).size();
      int seen = 0;
      for (Object record : (List<?>) partition) {
        Message message = receive(record, VALUE.of(record), ++seen == size, size == 1);
        if (message != null) {
          Messages.markContent(KEY.of(record), message);
          if (count++ == 0) {
            beginWith(record);
          }
        }
      }
    }
    if (count > 1) {
      Messages.mark(batch, Messages.BATCH);
    }
  }

  /** A poll loop has come to this record. Past the end of its batch, it stays with the last. */
  static void lookingAt(@Nullable Object record) {
    Context context = poller();
    if (context == null || record == null) {
      return;
    }
    Frame last = context.reading;
    Message message = Messages.of(record);
    if (message != null && (last == null || last.ownTask != message.task())) {
      context.reading = new Frame(Frame.Kind.REQUEST, context, null, message.task(), null);
    }
  }

  static void delivering(Object call, Object worker) throws ReflectiveOperationException {
    Field[] captured = CAPTURED.get(call.getClass());
    Object properties = captured.length == 0 ? null : PrivateField.read(captured[0], call);
    Message message =
        properties == null
            ? null
            : receive(properties, PrivateField.read(captured[1], call), false, false);
    if (message != null) {
      Requests.begin(worker, call, message.task());
    }
  }

  static void got(@Nullable Object response) throws ReflectiveOperationException {
    Object properties = response == null ? null : PROPERTIES.of(response);
    if (response != null
        && properties != null
        && receive(properties, BODY.of(response), false, false) != null) {
      beginWith(properties);
    }
  }

  /** Spring calls a listener with a record, a message or a batch of messages. */
  static void listening(Object data, Object container) throws ReflectiveOperationException {
    if (data instanceof List<?> batch && Receipts.any()) {
      Context.current().polls = true;
      Requests.begin(container, batch, Format.NO_TASK);
    } else {
      int task = HeaderPath.MESSAGES.task(data);
      if (task != Format.NO_TASK) {
        Requests.begin(container, data, task);
      }
    }
  }

  private static void beginWith(Object first) {
    Context.current().polls = true;
    lookingAt(first);
  }

  private static @Nullable Context poller() {
    Context context = Receipts.any() ? Context.ALL.get(Thread.currentThread()) : null;
    return context != null && context.polls ? context : null;
  }

  private static @Nullable Message receive(
      Object head, @Nullable Object content, boolean ending, boolean alone)
      throws ReflectiveOperationException {
    int task = HeaderPath.MESSAGES.task(head);
    if (task == Format.NO_TASK) {
      return null;
    }
    Receipts.add(task);
    Message message = new Message(task, ending, alone);
    Messages.mark(head, message);
    Messages.markContent(content, message);
    return message;
  }
}
