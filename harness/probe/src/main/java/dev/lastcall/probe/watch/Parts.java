package dev.lastcall.probe.watch;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what one of the target's objects holds. It calls none of the target's methods. */
final class Parts {
  private static final String ARGUMENTS = "arguments";

  /** Libraries' classes that carry a message or a method's arguments, and where. */
  private static final Map<String, String> CARRIERS =
      Map.of(
          "com.rabbitmq.client.Delivery", "_properties",
          "com.rabbitmq.client.GetResponse", "props",
          "org.springframework.amqp.core.Message", "body",
          "org.springframework.messaging.support.GenericMessage", "payload",
          "org.springframework.aop.framework.ReflectiveMethodInvocation", ARGUMENTS);

  /** A class with a field of one of these is a service, and no piece of data. */
  private static final Pattern TOOL =
      Pattern.compile(
          "java.util.concurrent.|java.lang.Thread|org.springframework."
              + "|org.apache.kafka..*Consumer$|com.rabbitmq.client.(Channel|Connection)");

  /** The collections that take no lock. */
  private static final Pattern PLAIN =
      Pattern.compile("java.util.(Array|Linked|Hash[MS]|Immutable|Collections.UnmodifiableRandom)");

  private static final ClassValue<Field[]> FIELDS =
      new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          return fieldsToRead(type);
        }
      };

  /** The object, and then what is in its fields. */
  static List<Object> withFields(Object holder) {
    List<Object> parts = new ArrayList<>();
    parts.add(holder);
    addFields(holder, false, parts);
    return parts;
  }

  static void addFields(Object holder, boolean onlyFinal, List<Object> parts) {
    if (holder.getClass().getClassLoader() == null) {
      return;
    }
    WorkLayer layer = WorkLayer.of(holder);
    Field[] fields = FIELDS.get(holder.getClass());
    for (Field field : fields) {
      Object part = PrivateField.read(field, holder);
      if (part instanceof Object[] arguments && field.getName().equals(ARGUMENTS)) {
        for (Object argument : arguments) {
          add(argument, parts);
        }
      } else if (!onlyFinal || Modifier.isFinal(field.getModifiers())) {
        add(part, parts);
      }
    }
    if (layer.isOperator) {
      add(Pipelines.applicationStep(holder), parts);
    } else if (fields.length == 0 && layer.code.standing.holdsWork()) {
      add(layer.inside(holder), parts);
    }
  }

  /** Of an array, a collection or a map's values. */
  static List<Object> firstElements(Object holder, int most) {
    List<Object> first = new ArrayList<>();
    Collection<?> elements = List.of();
    if (holder instanceof Object[] array) {
      elements = Arrays.asList(array);
    } else if (PLAIN.matcher(holder.getClass().getName()).lookingAt()) {
      elements = holder instanceof Map<?, ?> map ? map.values() : (Collection<?>) holder;
    }
    try {
      var each = elements.iterator();
      for (int seen = 0; seen < most && each.hasNext(); seen++) {
        add(each.next(), first);
      }
    } catch (RuntimeException changedMeanwhile) {
      // Another thread is using it, so it is no batch that this one is handing over.
    }
    return first;
  }

  private static void add(@Nullable Object part, List<Object> parts) {
    if (part != null) {
      parts.add(part);
    }
  }

  /** A service may keep the latest message in a field, so only its final fields are read. */
  private static Field[] fieldsToRead(Class<?> type) {
    List<Field> fields = WorkLayer.instanceFields(type);
    boolean service = false;
    for (Field field : fields) {
      service |= TOOL.matcher(field.getType().getName()).lookingAt();
    }
    List<Field> read = new ArrayList<>();
    for (Field field : fields) {
      String owner = field.getDeclaringClass().getName();
      boolean wanted =
          Packages.standing(owner) == Packages.Standing.APPLICATION
              ? !service || isFixed(field, type)
              : field.getName().equals(CARRIERS.get(owner));
      if (wanted && PrivateField.open(field)) {
        read.add(field);
      }
    }
    return read.toArray(new Field[0]);
  }

  /** A collection that a lambda or an inner class captured may be a batch. A service's is state. */
  private static boolean isFixed(Field field, Class<?> owner) {
    Class<?> type = field.getType();
    return Modifier.isFinal(field.getModifiers())
        && (owner.isHidden()
            || owner.isRecord()
            || field.isSynthetic()
            || !(Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)));
  }
}
