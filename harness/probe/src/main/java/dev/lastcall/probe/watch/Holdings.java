package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import dev.lastcall.probe.watch.Messages.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the message that a piece of work holds. A poll loop is inside no call that tells which
 * record it is at, and a listener may hand on an earlier message, so the work itself is asked.
 */
final class Holdings {
  private static final int MAX_DEPTH = 8;
  private static final int MAX_OBJECTS = 200;
  private static final int ELEMENTS_SEEN = 3;
  private static final int MAP_VALUES_SEEN = 32;

  /** How far a search goes. The further, the likelier that it finds what another message left. */
  private enum Reach {
    FINAL_FIELDS,
    ALL_FIELDS,
    MAPS_TOO
  }

  /** The task of work that a thread submits, given the task that the thread has itself. */
  static int task(Object work, Context giver, int own) {
    Message held = nearest(work, Reach.ALL_FIELDS);
    Frame reading = giver.reading;
    if (held == null && own == Format.NO_TASK && reading != null) {
      // Parsed JSON is a map, but so is a cache.
      Message mapped = nearest(work, Reach.MAPS_TOO);
      held = mapped != null && mapped.task() == reading.ownTask ? mapped : null;
    }
    if (held == null || held.task() == own) {
      return own;
    }
    // Away from a poll loop, a field that can change may only remember the latest message.
    Message fixed = giver.polls ? held : nearest(work, Reach.FINAL_FIELDS);
    boolean sure = fixed != null && fixed.task() == held.task();
    return sure && WorkClass.of(work).isFor(held) ? held.task() : Format.NO_TASK;
  }

  /**
   * The message that is nearest to the work, {@link Messages#BATCH} if several tasks' are as near,
   * or null. A collection outlives a message, so what is in one can only show that there are more.
   */
  private static @Nullable Message nearest(Object work, Reach reach) {
    List<Object> level = List.of(work);
    List<Object> collections = new ArrayList<>();
    int left = MAX_OBJECTS;
    for (int depth = 0; depth < MAX_DEPTH && !level.isEmpty() && left > 0; depth++) {
      Message found = null;
      List<Object> next = new ArrayList<>();
      for (Object each : level) {
        Object part = Payloads.of(each);
        found = both(found, Messages.of(part));
        if (part instanceof Map && reach == Reach.MAPS_TOO) {
          next.addAll(Parts.firstElements(part, MAP_VALUES_SEEN));
        } else if (part instanceof Collection || part instanceof Map || part instanceof Object[]) {
          collections.add(part);
        } else if (found == null) {
          Parts.addFields(part, reach == Reach.FINAL_FIELDS, next);
        }
      }
      if (found != null) {
        return both(found, inside(collections));
      }
      left -= next.size();
      level = next;
    }
    Message listed = inside(collections);
    return listed != null && listed.task() == Format.NO_TASK ? listed : null;
  }

  private static @Nullable Message inside(List<Object> collections) {
    Message found = null;
    for (Object collection : collections) {
      for (Object element : Parts.firstElements(collection, ELEMENTS_SEEN)) {
        for (Object part : Parts.withFields(element)) {
          found = both(found, Messages.of(part));
        }
      }
    }
    return found;
  }

  private static @Nullable Message both(@Nullable Message one, @Nullable Message other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    return one.task() == other.task() ? one : Messages.BATCH;
  }
}
