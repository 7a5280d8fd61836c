package dev.lastcall.grpc;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import com.google.protobuf.TimestampProto;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoFileDescriptorSupplier;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;

/** A gRPC service with no generated code, and a target that serves it. */
public final class Shop {
  static final FileDescriptor PROTO =
      parse(
          """
          name: "shop.proto" package: "shop" syntax: "proto3" dependency: "google/protobuf/timestamp.proto"
          message_type {
            name: "Order"
            field { name: "id" number: 1 type: TYPE_STRING }
            field { name: "count" number: 2 type: TYPE_INT32 }
            field { name: "due" number: 3 type_name: ".google.protobuf.Timestamp" }
            field { name: "item" number: 4 type_name: ".shop.Item" }
          }
          message_type { name: "Item" field { name: "title" number: 1 type: TYPE_STRING } }
          message_type {
            name: "Receipt"
            field { name: "order_id" number: 1 type: TYPE_STRING }
            field { name: "state" number: 2 type: TYPE_STRING }
          }
          service {
            name: "Orders"
            method { name: "Place" input_type: ".shop.Order" output_type: ".shop.Receipt" }
            method { name: "Watch" input_type: ".shop.Order" output_type: ".shop.Receipt" server_streaming: true }
            method { name: "Upload" input_type: ".shop.Order" output_type: ".shop.Receipt" client_streaming: true }
          }
          """);

  private static volatile boolean stopping;

  private Shop() {}

  /** Its one argument is how it stops: waits, cuts, exits, or ends its streams early. */
  public static void main(String[] args) throws Exception {
    String stop = args[0];
    HealthStatusManager health = new HealthStatusManager();
    Server server =
        NettyServerBuilder.forAddress(
                new InetSocketAddress(
                    System.getenv("HOST"), Integer.parseInt(System.getenv("PORT"))))
            .addService(orders((order, reply) -> work(order, reply, stop.equals("ends"))))
            .addService(health.getHealthService())
            .addService(ProtoReflectionServiceV1.newInstance())
            .build()
            .start();
    if (!stop.equals("exits")) {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> stop(server, health, stop.equals("cuts"))));
    }
    server.awaitTermination();
  }

  private static void stop(Server server, HealthStatusManager health, boolean now) {
    stopping = true;
    health.enterTerminalState();
    try {
      (now ? server.shutdownNow() : server.shutdown()).awaitTermination();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** An order with a count is answered with as many steps first. */
  private static void work(
      DynamicMessage order, StreamObserver<DynamicMessage> reply, boolean givesUp) {
    int steps = (Integer) order.getField(order.getDescriptorForType().findFieldByName("count"));
    for (int step = 0; step < 4; step++) {
      if (step < steps) {
        reply.onNext(receipt(idOf(order), "packing"));
      }
      java.util.concurrent.locks.LockSupport.parkNanos(100_000_000);
      if (givesUp && stopping) {
        reply.onCompleted();
        return;
      }
    }
    reply.onNext(receipt(idOf(order), "shipped"));
    reply.onCompleted();
  }

  /** The service, with one handler for Place and Watch. */
  static ServerServiceDefinition orders(
      ServerCalls.UnaryMethod<DynamicMessage, DynamicMessage> handler) {
    var place = onWire("Place", MethodType.UNARY);
    var watch = onWire("Watch", MethodType.SERVER_STREAMING);
    ProtoFileDescriptorSupplier schema = () -> PROTO;
    return ServerServiceDefinition.builder(
            io.grpc.ServiceDescriptor.newBuilder("shop.Orders")
                .setSchemaDescriptor(schema)
                .addMethod(place)
                .addMethod(watch)
                .build())
        .addMethod(place, ServerCalls.asyncUnaryCall(handler))
        .addMethod(watch, ServerCalls.asyncServerStreamingCall(handler::invoke))
        .build();
  }

  static String idOf(DynamicMessage order) {
    return (String) order.getField(order.getDescriptorForType().findFieldByName("id"));
  }

  static DynamicMessage receipt(String id, String state) {
    Descriptors.Descriptor type = PROTO.findMessageTypeByName("Receipt");
    return DynamicMessage.newBuilder(type)
        .setField(type.findFieldByName("order_id"), id)
        .setField(type.findFieldByName("state"), state)
        .build();
  }

  static void ship(DynamicMessage order, StreamObserver<DynamicMessage> reply) {
    reply.onNext(receipt(idOf(order), "shipped"));
    reply.onCompleted();
  }

  private static io.grpc.MethodDescriptor<DynamicMessage, DynamicMessage> onWire(
      String name, MethodType type) {
    MethodDescriptor method = PROTO.getServices().get(0).findMethodByName(name);
    return io.grpc.MethodDescriptor.newBuilder(
            ProtoUtils.marshaller(DynamicMessage.getDefaultInstance(method.getInputType())),
            ProtoUtils.marshaller(DynamicMessage.getDefaultInstance(method.getOutputType())))
        .setType(type)
        .setFullMethodName("shop.Orders/" + name)
        .build();
  }

  private static FileDescriptor parse(String text) {
    try {
      return FileDescriptor.buildFrom(
          TextFormat.parse(text, FileDescriptorProto.class),
          new FileDescriptor[] {TimestampProto.getDescriptor()});
    } catch (IOException | DescriptorValidationException e) {
      throw new IllegalStateException(e);
    }
  }
}
