package dev.lastcall.grpc;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.lastcall.scenario.SetupException;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServerReflectionResponse;
import io.grpc.reflection.v1.ServiceResponse;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * Asks the target for its schema. Each question is a call that ends at once, since an open one
 * would hold up the target's graceful shutdown.
 */
final class Reflection {
  private static final String OLD_METHOD =
      "grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
  private static final Pattern PACKED_TYPE =
      Pattern.compile("\"@type\"\\s*:\\s*\"[^\"]*/([\\w.]+)\"");

  private final Channel channel;
  private final CallOptions options;
  private final Map<String, FileDescriptorProto> files = new LinkedHashMap<>();
  private MethodDescriptor<ServerReflectionRequest, ServerReflectionResponse> method =
      ServerReflectionGrpc.getServerReflectionInfoMethod();

  Reflection(Channel channel, Metadata headers, Duration timeout) {
    this.channel =
        ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers));
    options = CallOptions.DEFAULT.withDeadlineAfter(timeout.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** The files that declare a call's service and whatever its message packs in an Any. */
  Schema schemaOf(Grpc submit) {
    try {
      List<String> services = services();
      if (!fetch(question().setFileContainingSymbol(submit.serviceName()))) {
        throw services.contains(submit.serviceName())
            ? unusable(
                "The target's reflection cannot describe " + submit.serviceName() + ". Mend it")
            : Schema.noService("the target", submit.serviceName(), services);
      }
      for (var packed = PACKED_TYPE.matcher(submit.message()); packed.find(); ) {
        fetch(question().setFileContainingSymbol(packed.group(1)));
      }
      return new Schema(files.values(), "the target");
    } catch (StatusRuntimeException e) {
      throw unusable(
          switch (e.getStatus().getCode()) {
            case UNIMPLEMENTED ->
                "The target has no gRPC reflection, so its messages are unknown. Turn reflection on"
                    + " (in grpc-java, add ProtoReflectionServiceV1)";
            case UNAUTHENTICATED, PERMISSION_DENIED ->
                "The target answered reflection with %s. Give the credentials in submit.grpc.headers"
                    .formatted(e.getStatus().getCode());
            default ->
                "The target answered reflection with %s. Mend that".formatted(e.getMessage());
          });
    }
  }

  private List<String> services() {
    ServerReflectionResponse listed;
    try {
      listed = ask(question().setListServices(""));
    } catch (StatusRuntimeException e) {
      if (e.getStatus().getCode() != Status.Code.UNIMPLEMENTED) {
        throw e;
      }
      // Both versions have the same messages.
      method = method.toBuilder().setFullMethodName(OLD_METHOD).build();
      listed = ask(question().setListServices(""));
    }
    return listed.getListServicesResponse().getServiceList().stream()
        .map(ServiceResponse::getName)
        .filter(name -> !name.startsWith("grpc.reflection."))
        .sorted()
        .toList();
  }

  /**
   * Gets some files and their imports, which a server need not send along. False if it has none.
   */
  private boolean fetch(ServerReflectionRequest.Builder question) {
    List<ByteString> sent = ask(question).getFileDescriptorResponse().getFileDescriptorProtoList();
    List<FileDescriptorProto> fresh =
        sent.stream()
            .map(Reflection::parse)
            .filter(it -> files.putIfAbsent(it.getName(), it) == null)
            .toList();
    for (FileDescriptorProto file : fresh) {
      for (String name : file.getDependencyList()) {
        if (!files.containsKey(name)) {
          fetch(question().setFileByFilename(name));
        }
      }
    }
    return !sent.isEmpty();
  }

  private ServerReflectionResponse ask(ServerReflectionRequest.Builder question) {
    return ClientCalls.blockingUnaryCall(channel, method, options, question.build());
  }

  private static ServerReflectionRequest.Builder question() {
    return ServerReflectionRequest.newBuilder();
  }

  private static FileDescriptorProto parse(ByteString file) {
    try {
      return FileDescriptorProto.parseFrom(file);
    } catch (InvalidProtocolBufferException e) {
      throw unusable("The target's reflection sent something other than a descriptor. Mend it");
    }
  }

  private static SetupException unusable(String why) {
    return new SetupException(
        why
            + ", or set submit.grpc.descriptors to a file that is made with "
            + DescriptorFile.HOW
            + ".");
  }
}
