package dev.lastcall.probe.weave;

import dev.lastcall.probe.watch.Signal;
import java.util.List;

/** Where HTTP and gRPC servers, Spring and Guava are woven. */
final class FrameworkSites extends SiteTable {

  FrameworkSites() {
    servers();
    http2();
    grpc();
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

  /** Netty's codecs and Vert.x all hear of a frame from this listener. */
  private void http2() {
    String headers =
        "onHeadersRead(Lio/netty/channel/ChannelHandlerContext;I"
            + "Lio/netty/handler/codec/http2/Http2Headers;IS";
    in("io/netty/handler/codec/http2/DefaultHttp2ConnectionDecoder$FrameReadListener")
        .aroundIfThere(headers, 3, Signal.HTTP2_HEADERS, Signal.REQUEST_LEFT)
        .ifThere(after(headers, "headersReceived", TOP, Signal.HTTP2_STREAM_OPENED))
        .ifThere(after("onDataRead(", "stream", TOP, Signal.HTTP2_DATA))
        .add(exit("onDataRead(", Signal.REQUEST_LEFT));
  }

  /** Above the transport, so that Netty may be shaded or not. */
  private void grpc() {
    String home = "io/grpc/internal/";
    String made = "<init>(L" + home + "ServerStream;Lio/grpc/MethodDescriptor;Lio/grpc/Metadata;";
    in(home + "ServerCallImpl").ifThere(returning(made, 3, Signal.CALL_MADE));
    in(home + "ServerImpl$ServerTransportListenerImpl")
        .aroundIfThere(
            "startWrappedCall(Ljava/lang/String;", 3, Signal.CALL_STARTING, Signal.REQUEST_LEFT);
    Row listener = in(home + "ServerCallImpl$ServerStreamListenerImpl");
    for (String step : List.of("messagesAvailable(", "halfClosed(", "onReady(")) {
      listener.aroundIfThere(step, NOTHING, Signal.CALL_GOING_ON, Signal.REQUEST_LEFT);
    }
    listener.ifThere(before("", "onMessage", NOTHING, Signal.CALL_ARRIVING));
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
