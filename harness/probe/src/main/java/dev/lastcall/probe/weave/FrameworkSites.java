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
    handler("com/sun/net/httpserver/Filter$Chain", "doFilter(");
    handler("jakarta/servlet/http/HttpServlet", "service(Ljakarta/servlet/ServletRequest;");
    handler("javax/servlet/http/HttpServlet", "service(Ljavax/servlet/ServletRequest;");
    // Filters run before HttpServlet.service, and Jersey's servlet overrides it.
    handler("org/apache/catalina/core/StandardWrapperValve", "invoke(");
    String jetty = "handle(Lorg/eclipse/jetty/server/";
    in("org/eclipse/jetty/server/Server")
        .aroundOneOf("handle", jetty + "HttpChannel;", 1, Signal.REQUEST, Signal.REQUEST_LEFT)
        .aroundOneOf("handle", jetty + "Request;", 1, Signal.REQUEST, Signal.REQUEST_LEFT);
    in("io/netty/channel/AbstractChannelHandlerContext")
        .ifThere(entry("invokeExceptionCaught(Ljava/lang/Throwable;", 1, Signal.REQUEST_FAILED))
        .around("fireChannelRead(", 1, Signal.NETTY_MESSAGE, Signal.REQUEST_LEFT)
        .aroundIfThere(
            "invokeChannelRead(Ljava/lang/Object;", 1, Signal.NETTY_MESSAGE, Signal.REQUEST_LEFT);
  }

  private void handler(String className, String method) {
    in(className).around(method, 1, Signal.REQUEST, Signal.REQUEST_LEFT);
  }

  private void spring() {
    // An application's handler for every exception may keep this one from the server.
    in("org/springframework/web/servlet/DispatcherServlet")
        .ifThere(entry("processHandlerException(", 4, Signal.REQUEST_FAILED));
    String simple = "org/springframework/core/task/SimpleAsyncTaskExecutor";
    in(simple)
        .around("doExecute(", 1, Signal.SPAWNING, Signal.SPAWNED)
        .aroundIfThere("execute(", 1, Signal.SPAWNING, Signal.SPAWNED)
        .ifThere(entry("close()", NOTHING, Signal.CLOSING));
    in(simple + "$TaskTrackingRunnable")
        .ifThere(after("run(", "run", NOTHING, Signal.THREAD_WORK_DONE));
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
