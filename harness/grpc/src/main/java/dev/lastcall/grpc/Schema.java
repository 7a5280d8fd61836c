package dev.lastcall.grpc;

import com.google.protobuf.AnyProto;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.Descriptors.ServiceDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.TypeRegistry;
import com.google.protobuf.WrappersProto;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The services and messages that some proto files declare. */
final class Schema {
  /** A descriptor set that was made without its imports mostly lacks only these. */
  private static final List<FileDescriptor> WELL_KNOWN =
      List.of(
          AnyProto.getDescriptor(),
          DescriptorProtos.getDescriptor(),
          DurationProto.getDescriptor(),
          EmptyProto.getDescriptor(),
          FieldMaskProto.getDescriptor(),
          StructProto.getDescriptor(),
          TimestampProto.getDescriptor(),
          WrappersProto.getDescriptor());

  private final Map<String, FileDescriptorProto> sources = new LinkedHashMap<>();
  private final Map<String, FileDescriptor> files = new LinkedHashMap<>();
  private final String origin;

  /** The origin is where the files came from, as an error names it. */
  Schema(Collection<FileDescriptorProto> sources, String origin) {
    this.origin = origin;
    sources.forEach(file -> this.sources.put(file.getName(), file));
    WELL_KNOWN.forEach(file -> files.put(file.getName(), file));
    sources.forEach(file -> linked(file.getName()));
  }

  /** The method that a scenario names, if it can be called. */
  RemoteMethod method(Grpc submit) {
    Map<String, ServiceDescriptor> services = new TreeMap<>();
    files
        .values()
        .forEach(file -> file.getServices().forEach(it -> services.put(it.getFullName(), it)));
    ServiceDescriptor service = services.get(submit.serviceName());
    if (service == null) {
      throw noService(origin, submit.serviceName(), services.keySet());
    }
    MethodDescriptor method = service.findMethodByName(submit.methodName());
    if (method == null) {
      List<String> names = service.getMethods().stream().map(MethodDescriptor::getName).toList();
      throw new SetupException(
          "submit.grpc.method: %s has no method %s. %s"
              .formatted(
                  service.getFullName(),
                  Spelling.quote(submit.methodName()),
                  Spelling.advice(submit.methodName(), names)));
    }
    if (method.isClientStreaming()) {
      throw new SetupException(
          "submit.grpc.method: %s takes a stream of requests. Lastcall makes only unary and server-streaming calls."
              .formatted(submit.method()));
    }
    TypeRegistry.Builder types = TypeRegistry.newBuilder();
    files.values().forEach(file -> types.add(file.getMessageTypes()));
    return new RemoteMethod(method, types.build());
  }

  static SetupException noService(String origin, String name, Collection<String> known) {
    String advice =
        known.stream()
            .filter(full -> full.endsWith("." + name))
            .findFirst()
            .map(full -> "Give it with its package, as " + full + ".")
            .orElseGet(() -> Spelling.advice(name, known));
    return new SetupException(
        "submit.grpc.method: %s has no service %s. %s"
            .formatted(origin, Spelling.quote(name), advice));
  }

  private FileDescriptor linked(String name) {
    FileDescriptor known = files.get(name);
    if (known != null) {
      return known;
    }
    // Taking it out ends a cycle of imports.
    FileDescriptorProto source = sources.remove(name);
    if (source == null) {
      throw new SetupException(
          "%s lacks the import %s. Set submit.grpc.descriptors to a file that is made with %s."
              .formatted(origin, name, DescriptorFile.HOW));
    }
    FileDescriptor[] imports =
        source.getDependencyList().stream().map(this::linked).toArray(FileDescriptor[]::new);
    try {
      FileDescriptor file = FileDescriptor.buildFrom(source, imports);
      files.put(name, file);
      return file;
    } catch (DescriptorValidationException e) {
      throw new SetupException(
          "Cannot use %s of %s: %s".formatted(name, origin, e.getMessage()), e);
    }
  }
}
