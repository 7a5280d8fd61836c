package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import java.lang.reflect.Method;
import java.util.Arrays;

/** The calls that lead from a server's request to the task header, found once for each class. */
final class HeaderPath extends ClassValue<Method[]> {
  static final HeaderPath SERVERS =
      new HeaderPath(
          "com.sun.net.httpserver.HttpExchange getRequestHeaders getFirst",
          "jakarta.servlet.http.HttpServletRequest getHeader",
          "javax.servlet.http.HttpServletRequest getHeader",
          "org.eclipse.jetty.server.HttpChannel getRequest getHeader",
          "org.eclipse.jetty.server.Request getHeaders get");
  static final HeaderPath NETTY =
      new HeaderPath("io.netty.handler.codec.http.HttpRequest headers get");

  private final String[] ways;

  /** A way is a type and its calls, of which only the last has an argument. The first fit wins. */
  private HeaderPath(String... ways) {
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
      value = i < path.length - 1 ? path[i].invoke(value) : path[i].invoke(value, Format.HEADER);
    }
    try {
      return value instanceof String text
          ? Math.max(Integer.parseInt(text), Format.NO_TASK)
          : Format.NO_TASK;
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
        boolean last = i == path.length - 1;
        path[i] = last ? owner.getMethod(steps[i], String.class) : owner.getMethod(steps[i]);
      }
      return path;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }
}
