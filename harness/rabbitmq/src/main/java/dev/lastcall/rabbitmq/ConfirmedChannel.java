package dev.lastcall.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ShutdownSignalException;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** A channel that names each task's answer from the broker's confirmation. One thread publishes. */
final class ConfirmedChannel {
  private final Channel channel;
  private final NavigableMap<Long, Publication> open = new ConcurrentSkipListMap<>();
  private volatile boolean everConfirmed;

  ConfirmedChannel(Connection connection) throws IOException {
    channel = connection.createChannel();
    channel.addConfirmListener(
        (tag, multiple) -> confirmed(tag, multiple, Answer.ACCEPTED),
        (tag, multiple) -> confirmed(tag, multiple, Answer.REJECTED));
    channel.addReturnListener(this::returned);
    channel.addShutdownListener(this::closed);
    channel.confirmSelect();
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  void publish(String exchange, Publication next) throws IOException {
    if (next.begin()) {
      MessageTemplate.Filled message = next.message;
      open.put(channel.getNextPublishSeqNo(), next);
      try {
        channel.basicPublish(
            exchange, message.routingKey(), true, message.properties(), message.body());
        next.task.writingEnds();
      } catch (IllegalArgumentException tooLarge) {
        next.end(Answer.UNSENT, Task.Trouble.DRIVER, 0, String.valueOf(tooLarge.getMessage()));
        // The client has counted a message that the broker never got, so later numbers would be
        // off.
        channel.abort();
      }
    }
  }

  private void confirmed(long tag, boolean multiple, Answer answer) {
    everConfirmed = true;
    Map<Long, Publication> done = open.subMap(multiple ? 0 : tag, true, tag, true);
    done.values().forEach(each -> each.end(answer, null, 0, ""));
    done.clear();
  }

  /** A message that no queue took comes back first, and is then confirmed all the same. */
  private void returned(Return back) {
    open.values().stream()
        .filter(each -> each.task.id().equals(back.getProperties().getMessageId()))
        .findFirst()
        .ifPresent(
            it ->
                it.end(
                    Answer.ERRORED,
                    Task.Trouble.UNROUTED,
                    back.getReplyCode(),
                    back.getReplyText()));
  }

  /** A broker refuses a message by closing its channel. Those before it may have been taken. */
  private void closed(ShutdownSignalException cause) {
    for (Publication each : open.values()) {
      if (!everConfirmed
          && !cause.isInitiatedByApplication()
          && cause.getReason() instanceof AMQP.Channel.Close why) {
        Task.Trouble trouble = why.getReplyCode() == AMQP.NOT_FOUND ? Task.Trouble.UNROUTED : null;
        each.end(Answer.ERRORED, trouble, why.getReplyCode(), why.getReplyText());
      } else {
        each.abandon(Task.Trouble.CUT, String.valueOf(cause.getMessage()));
      }
    }
  }
}
