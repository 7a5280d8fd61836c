package dev.lastcall.grpc;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.protobuf.Descriptors;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.TypeRegistry;
import com.google.protobuf.UninitializedMessageException;
import com.google.protobuf.util.JsonFormat;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import io.grpc.MethodDescriptor;
import io.grpc.protobuf.ProtoUtils;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the target's methods, whose messages are written and read as JSON. */
final class RemoteMethod {
  private static final Pattern UNKNOWN_FIELD =
      Pattern.compile("Cannot find field: (.*) in message (\\S+)");

  /** Gson, which Protobuf reads with, would take text that is not JSON. */
  private static final ObjectReader STRICT =
      new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Descriptors.MethodDescriptor declared;
  private final TypeRegistry types;
  private final JsonFormat.Parser parser;
  private final JsonFormat.Printer printer;
  private final MethodDescriptor<DynamicMessage, DynamicMessage> onWire;

  RemoteMethod(Descriptors.MethodDescriptor declared, TypeRegistry types) {
    this.declared = declared;
    this.types = types;
    parser = JsonFormat.parser().usingTypeRegistry(types);
    printer = JsonFormat.printer().usingTypeRegistry(types).omittingInsignificantWhitespace();
    onWire =
        MethodDescriptor.newBuilder(
                marshaller(declared.getInputType()), marshaller(declared.getOutputType()))
            .setType(
                streams()
                    ? MethodDescriptor.MethodType.SERVER_STREAMING
                    : MethodDescriptor.MethodType.UNARY)
            .setFullMethodName(declared.getService().getFullName() + "/" + declared.getName())
            .build();
  }

  MethodDescriptor<DynamicMessage, DynamicMessage> onWire() {
    return onWire;
  }

  boolean streams() {
    return declared.isServerStreaming();
  }

  /** The request that the JSON stands for, or a {@link SetupException} that says what is wrong. */
  DynamicMessage request(String json) {
    DynamicMessage.Builder message = DynamicMessage.newBuilder(declared.getInputType());
    try {
      parser.merge(json, message);
      return message.build();
    } catch (InvalidProtocolBufferException | UninitializedMessageException e) {
      throw new SetupException(unknownField(e).orElseGet(() -> misfit(e)), e);
    }
  }

  /** Refuses a text that is not JSON or has an unknown field, whatever its values are. */
  void requireFields(String json) {
    try {
      var unused = STRICT.readTree(json);
      parser.merge(json, DynamicMessage.newBuilder(declared.getInputType()));
    } catch (JsonProcessingException e) {
      throw new SetupException(
          "submit.grpc.message is not JSON, such as '{\"id\": \"${id}\"}': "
              + e.getOriginalMessage(),
          e);
    } catch (InvalidProtocolBufferException e) {
      Optional<String> unknown = unknownField(e);
      if (unknown.isPresent()) {
        throw new SetupException(unknown.get(), e);
      }
    }
  }

  /**
   * A reply on one line. One that JSON cannot show, such as an unknown Any, is in Protobuf's text.
   */
  String json(DynamicMessage reply) {
    try {
      return printer.print(reply);
    } catch (InvalidProtocolBufferException | IllegalArgumentException noJsonForm) {
      return reply.toString().replace('\n', ' ').strip();
    }
  }

  private Optional<String> unknownField(Exception e) {
    Matcher unknown = UNKNOWN_FIELD.matcher(String.valueOf(e.getMessage()));
    Descriptors.Descriptor type = unknown.find() ? types.find(unknown.group(2)) : null;
    if (type == null) {
      return Optional.empty();
    }
    List<String> fields =
        type.getFields().stream().map(Descriptors.FieldDescriptor::getName).toList();
    return Optional.of(
        "submit.grpc.message: %s has no field %s. %s"
            .formatted(
                type.getFullName(),
                Spelling.quote(unknown.group(1)),
                Spelling.advice(unknown.group(1), fields)));
  }

  private String misfit(Exception e) {
    String problem = String.valueOf(e.getMessage());
    return "submit.grpc.message is no %s: %s%s"
        .formatted(
            declared.getInputType().getFullName(),
            problem,
            problem.matches("Not an u?int.*")
                ? ". If that is ${id}, set submit.grpc.ids: number."
                : "");
  }

  private static MethodDescriptor.Marshaller<DynamicMessage> marshaller(
      Descriptors.Descriptor type) {
    return ProtoUtils.marshaller(DynamicMessage.getDefaultInstance(type));
  }
}
