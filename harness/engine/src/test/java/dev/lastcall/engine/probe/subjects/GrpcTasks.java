package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.check;
import static dev.lastcall.engine.probe.subjects.SubjectParts.finish;
import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;
import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import java.util.logging.LogManager;

/** gRPC servers whose handlers hand a job to a pool. It runs on two generations. */
public final class GrpcTasks {
  private static final Metadata.Key<String> TASK =
      Metadata.Key.of(Consumers.HEADER, Metadata.ASCII_STRING_MARSHALLER);
  private static final MethodDescriptor<String, String> UNARY =
      method(MethodDescriptor.MethodType.UNARY);
  private static final MethodDescriptor<String, String> STREAM =
      method(MethodDescriptor.MethodType.SERVER_STREAMING);

  private GrpcTasks() {}

  public static void main(String[] args) {
    try {
      LogManager.getLogManager().reset();
      var after = pool("after-");
      Channel pooled = serve(pool("handler-"), () -> after.execute(NOTHING));
      call(pooled, UNARY, "1");
      call(pooled, UNARY, "none");
      call(pooled, STREAM, "2");
      refusedByInterceptor(pooled);
      call(serve(Runnable::run, () -> after.execute(Context.current().wrap(NOTHING))), UNARY, "4");
      call(serve(null, () -> Blocked.slowly(Consumers.body(5), 5)), UNARY, "5");
      finish(after);
      halt();
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static void refusedByInterceptor(Channel channel) {
    try {
      call(channel, UNARY, "3");
      check(false);
    } catch (StatusRuntimeException e) {
      check(e.getStatus().getCode() == Status.Code.UNAVAILABLE);
    }
  }

  private static Channel serve(Executor executor, Runnable work) throws Exception {
    var service =
        ServerServiceDefinition.builder("jobs")
            .addMethod(UNARY, ServerCalls.asyncUnaryCall((job, reply) -> answer(work, reply)))
            .addMethod(
                STREAM, ServerCalls.asyncServerStreamingCall((job, reply) -> answer(work, reply)));
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .executor(executor)
            .addService(service.build())
            .intercept(new Refusing())
            .build()
            .start();
    return NettyChannelBuilder.forAddress("127.0.0.1", server.getPort()).usePlaintext().build();
  }

  private static void answer(Runnable work, StreamObserver<String> reply) {
    work.run();
    reply.onNext("");
    reply.onCompleted();
  }

  private static void call(Channel channel, MethodDescriptor<String, String> method, String task) {
    Metadata head = new Metadata();
    head.put(TASK, task);
    Channel tagged =
        ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(head));
    ClientCalls.blockingServerStreamingCall(tagged, method, CallOptions.DEFAULT, "")
        .forEachRemaining(reply -> {});
  }

  private static MethodDescriptor<String, String> method(MethodDescriptor.MethodType type) {
    return MethodDescriptor.newBuilder(new Empty(), new Empty())
        .setType(type)
        .setFullMethodName("jobs/" + type)
        .build();
  }

  private static final class Refusing implements ServerInterceptor {
    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, R> call, Metadata head, ServerCallHandler<Q, R> next) {
      if (!"3".equals(head.get(TASK))) {
        return next.startCall(call, head);
      }
      call.request(1);
      call.close(Status.UNAVAILABLE, new Metadata());
      return new ServerCall.Listener<>() {};
    }
  }

  private static final class Empty implements MethodDescriptor.Marshaller<String> {
    @Override
    public InputStream stream(String value) {
      return new ByteArrayInputStream(new byte[0]);
    }

    @Override
    public String parse(InputStream stream) {
      return "";
    }
  }
}
