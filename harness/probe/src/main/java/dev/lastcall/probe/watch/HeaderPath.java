package dev.lastcall.probe.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.probe.log.Format;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The calls that lead from a request or a message to the task header, found once for each class.
 */
final class HeaderPath extends ClassValue<Method[]> {
  static final HeaderPath SERVERS =
      new HeaderPath(
          Format.HEADER,
          "com.sun.net.httpserver.HttpExchange getRequestHeaders getFirst(String)",
          "jakarta.servlet.http.HttpServletRequest getHeader(String)",
          "javax.servlet.http.HttpServletRequest getHeader(String)",
          "org.eclipse.jetty.server.HttpChannel getRequest getHeader(String)",
          "org.eclipse.jetty.server.Request getHeaders get(String)");
  static final HeaderPath NETTY =
      new HeaderPath(Format.HEADER, "io.netty.handler.codec.http.HttpRequest headers get(String)");
  static final HeaderPath NETTY_HTTP2 =
      new HeaderPath(
          Format.HEADER.toLowerCase(Locale.ROOT), "io.netty.handler.codec.Headers get(Object)");
  static final HeaderPath MESSAGES =
      new HeaderPath(
          Format.HEADER,
          "org.apache.kafka.clients.consumer.ConsumerRecord headers lastHeader(String) value",
          "com.rabbitmq.client.BasicProperties getHeaders get(Object)",
          "org.springframework.amqp.core.Message getMessageProperties getHeaders get(Object)");

  private final String header;
  private final String[] ways;

  /** A way is a type and its calls, one of which takes the header's name. The first fit wins. */
  private HeaderPath(String header, String... ways) {
    this.header = header;
    this.ways = ways;
  }

  boolean fits(Object request) {
    return get(request.getClass()).length > 0;
  }

  /** The index in the request's header, or none if that is absent or is not an index. */
  int task(Object request) throws ReflectiveOperationException {
    Method[] path = get(request.getClass());
    Object value = request;
    for (int i = 0; i < path.length && value != null; i++) {
      Method call = path[i];
      value = call.getParameterCount() == 0 ? call.invoke(value) : call.invoke(value, header);
    }
    return path.length == 0 ? Format.NO_TASK : index(value);
  }

  static int index(@Nullable Object value) {
    if (value == null) {
      return Format.NO_TASK;
    }
    try {
      String text = value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString();
      return Math.max(Integer.parseInt(text), Format.NO_TASK);
    } catch (NumberFormatException e) {
      return Format.NO_TASK;
    }
  }

  @Override
  protected Method[] computeValue(Class<?> request) {
    for (String way : ways) {
      String[] words = way.split(" ", -1);
      Class<?> owner = Subtypes.supertype(request, words[0]);
      if (owner != null) {
        return calls(owner, Arrays.copyOfRange(words, 1, words.length));
      }
    }
    return new Method[0];
  }

  private static Method[] calls(Class<?> type, String[] steps) {
    Method[] path = new Method[steps.length];
    try {
      for (int i = 0; i < path.length; i++) {
        Class<?> owner = i == 0 ? type : path[i - 1].getReturnType();
        int open = steps[i].indexOf('(');
        Class<?> name = steps[i].endsWith("(String)") ? String.class : Object.class;
        path[i] =
            open < 0
                ? owner.getMethod(steps[i])
                : owner.getMethod(steps[i].substring(0, open), name);
      }
      return path;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }
}
