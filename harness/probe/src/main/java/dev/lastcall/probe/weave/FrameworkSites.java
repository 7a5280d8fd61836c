package dev.lastcall.probe.weave;

import dev.lastcall.probe.watch.Signal;

/** Where HTTP servers, Spring and Guava are woven. */
final class FrameworkSites extends SiteTable {

  FrameworkSites() {
    servers();
    spring();
    guava();
  }

  private void servers() {
    in("com/sun/net/httpserver/Filter$Chain")
        .around("doFilter(", 1, Signal.HTTP_EXCHANGE, Signal.REQUEST_LEFT);
    in("jakarta/servlet/http/HttpServlet")
        .around(
            "service(Ljakarta/servlet/ServletRequest;",
            1,
            Signal.JAKARTA_REQUEST,
            Signal.REQUEST_LEFT);
    in("javax/servlet/http/HttpServlet")
        .around(
            "service(Ljavax/servlet/ServletRequest;", 1, Signal.JAVAX_REQUEST, Signal.REQUEST_LEFT);
    // Filters run before HttpServlet.service, and Jersey's servlet overrides it.
    in("org/apache/catalina/core/StandardWrapperValve")
        .around("invoke(", 1, Signal.TOMCAT_REQUEST, Signal.REQUEST_LEFT);
    String jetty = "(Lorg/eclipse/jetty/server/";
    in("org/eclipse/jetty/server/Server")
        .aroundOneOf(
            "handle",
            "handle" + jetty + "HttpChannel;",
            1,
            Signal.JETTY_CHANNEL,
            Signal.REQUEST_LEFT)
        .aroundOneOf(
            "handle", "handle" + jetty + "Request;", 1, Signal.JETTY_REQUEST, Signal.REQUEST_LEFT);
    in("io/netty/channel/AbstractChannelHandlerContext")
        .ifThere(entry("invokeExceptionCaught(Ljava/lang/Throwable;", 1, Signal.REQUEST_FAILED))
        .around("fireChannelRead(", 1, Signal.NETTY_MESSAGE, Signal.REQUEST_LEFT)
        .aroundOneOf(
            "",
            "invokeChannelRead(Ljava/lang/Object;",
            1,
            Signal.NETTY_MESSAGE,
            Signal.REQUEST_LEFT);
  }

  private void spring() {
    // An application's handler for every exception may keep this one from the server.
    in("org/springframework/web/servlet/DispatcherServlet")
        .ifThere(entry("processHandlerException(", 4, Signal.REQUEST_FAILED));
    String simple = "org/springframework/core/task/SimpleAsyncTaskExecutor";
    in(simple)
        .around("doExecute(", 1, Signal.SPAWNING, Signal.SPAWNED)
        .aroundOneOf("", "execute(", 1, Signal.SPAWNING, Signal.SPAWNED)
        .add(entry("close()", NOTHING, Signal.CLOSING).optional());
    in(simple + "$TaskTrackingRunnable")
        .add(after("run(", "run", NOTHING, Signal.THREAD_WORK_DONE).optional());
    in("org/springframework/aop/interceptor/AsyncExecutionAspectSupport")
        .add(entry("handleError(", 1, Signal.FUTURE_FAILED));
    in("org/springframework/scheduling/support/DelegatingErrorHandlingRunnable")
        .add(before("run(", "handleError", TOP, Signal.CAUGHT));
  }

  private void guava() {
    in("com/google/common/util/concurrent/AbstractService")
        .ifThere(entry("notifyFailed(", 1, Signal.SERVICE_FAILED));
  }
}
