package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** The calls that lead from one server's request to the task header, found once for each class. */
final class HeaderPath extends ClassValue<Method[]> {
  static final HeaderPath HTTP_EXCHANGE =
      new HeaderPath("com.sun.net.httpserver.HttpExchange", "getRequestHeaders", "getFirst");
  static final HeaderPath JAKARTA =
      new HeaderPath("jakarta.servlet.http.HttpServletRequest", "getHeader");
  static final HeaderPath JAVAX =
      new HeaderPath("javax.servlet.http.HttpServletRequest", "getHeader");
  static final HeaderPath TOMCAT =
      new HeaderPath("org.apache.catalina.connector.Request", "getHeader");
  static final HeaderPath JETTY_CHANNEL =
      new HeaderPath("org.eclipse.jetty.server.HttpChannel", "getRequest", "getHeader");
  static final HeaderPath JETTY_REQUEST =
      new HeaderPath("org.eclipse.jetty.server.Request", "getHeaders", "get");
  static final HeaderPath NETTY =
      new HeaderPath("io.netty.handler.codec.http.HttpRequest", "headers", "get");

  private final String type;
  private final String[] steps;

  /** Every step but the last takes no argument, and the last takes the header's name. */
  private HeaderPath(String type, String... steps) {
    this.type = type;
    this.steps = steps;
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
    Class<?> owner = supertype(request, type);
    if (owner == null) {
      return new Method[0];
    }
    Method[] path = new Method[steps.length];
    try {
      for (int i = 0; i < path.length; i++) {
        path[i] =
            i < path.length - 1
                ? owner.getMethod(steps[i])
                : owner.getMethod(steps[i], String.class);
        owner = path[i].getReturnType();
      }
      return path;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The class or interface of this name that a class is or extends. */
  static @Nullable Class<?> supertype(@Nullable Class<?> start, String name) {
    if (start == null || start.getName().equals(name)) {
      return start;
    }
    for (Class<?> face : start.getInterfaces()) {
      Class<?> found = supertype(face, name);
      if (found != null) {
        return found;
      }
    }
    return supertype(start.getSuperclass(), name);
  }
}
