package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import dev.lastcall.probe.log.IdShapes;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Knows a delivered message again: by the objects that it came in, or by the id that was parsed out
 * of it. An object or an id that came with two tasks stands for neither.
 */
final class Messages {
  /**
   * One delivery of a task's message.
   *
   * @param ending whether it is the last of its partition in its batch
   * @param alone whether it is also the first
   */
  record Message(int task, boolean ending, boolean alone) {}

  /** Stands for a whole batch. */
  static final Message BATCH = new Message(Format.NO_TASK, false, false);

  private static final Message SHARED = new Message(Integer.MIN_VALUE, false, false);
  private static final int MAX_IDS = 20_000;
  private static final int LEAST_NUMBER = 100_000_000;
  private static final WeakIdentityMap<Message> BY_OBJECT = new WeakIdentityMap<>();

  /** In order of use, so that what every message has is never forgotten. */
  private static final Map<String, Message> BY_ID = new LinkedHashMap<>(16, 0.75f, true);

  /** Notes an object that the client made for this message. */
  static void mark(@Nullable Object part, Message message) {
    if (part != null && !isCached(part)) {
      Message known = BY_OBJECT.putIfAbsent(part, message);
      if (known.task != message.task && known.task != SHARED.task) {
        BY_OBJECT.put(part, SHARED);
      }
    }
  }

  /** Notes a key, a value or a body, and the ids in it or in its fields. */
  static void markContent(@Nullable Object content, Message message) {
    if (content == null) {
      return;
    }
    mark(content, message);
    for (Object part : Parts.withFields(content)) {
      for (String id : ids(part)) {
        learn(id, message);
      }
    }
  }

  /** The message that this object is a part of, or whose id it holds as text or as a number. */
  static @Nullable Message of(Object part) {
    Message found = BY_OBJECT.get(part);
    if (found != null) {
      return found.task == SHARED.task ? null : found;
    }
    for (String id : ids(part)) {
      Message message;
      synchronized (BY_ID) {
        message = BY_ID.get(id);
      }
      if (message != null && message.task != SHARED.task) {
        found = found == null || found.task == message.task ? message : BATCH;
      }
    }
    return found;
  }

  private static void learn(String id, Message message) {
    synchronized (BY_ID) {
      Message known = BY_ID.put(id, message);
      if (known != null && known.task != message.task) {
        BY_ID.put(id, SHARED);
      }
      if (BY_ID.size() > MAX_IDS) {
        BY_ID.remove(BY_ID.keySet().iterator().next());
      }
    }
  }

  private static List<String> ids(Object part) {
    if (part instanceof byte[] bytes) {
      int length = Math.min(bytes.length, IdShapes.SEARCHED);
      return IdShapes.in(new String(bytes, 0, length, StandardCharsets.ISO_8859_1));
    }
    return part instanceof String || part instanceof UUID || isLargeNumber(part)
        ? IdShapes.in(part.toString())
        : List.of();
  }

  private static boolean isLargeNumber(Object part) {
    return (part instanceof Long || part instanceof Integer)
        && ((Number) part).longValue() >= LEAST_NUMBER;
  }

  /** The JDK hands out one object for all equal values of these, to the target's other code too. */
  private static boolean isCached(Object part) {
    return part instanceof Enum
        || part instanceof Boolean
        || part instanceof Character
        || "".equals(part)
        || (part instanceof Number && part.getClass().getClassLoader() == null);
  }
}
