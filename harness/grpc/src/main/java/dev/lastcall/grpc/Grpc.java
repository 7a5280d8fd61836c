package dev.lastcall.grpc;

import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.FileKey;
import dev.lastcall.scenario.GrpcRules;
import dev.lastcall.scenario.GrpcStatus;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.KeyType;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A unary or server-streaming gRPC call, whose message is written as JSON. */
@FileKey("A gRPC call.")
public record Grpc(
    @FileKey("The service and the method, such as shop.Orders/Place.") String method,
    @FileKey(
            value = "The request as JSON, in quotes. May hold ${id}.",
            as = KeyType.LITERAL,
            or = "{}")
        String message,
    @FileKey(value = "A descriptor set. Default: ask the target, by reflection.", as = KeyType.FILE)
        @Nullable Path descriptors,
    @FileKey("Metadata. Take a token from ${env:NAME}.") Map<String, String> headers,
    @FileKey(value = "Call over TLS, without verifying the certificate.", or = "false") boolean tls,
    @FileKey(
            value = "A CSV file. Each task takes the next row, as ${data.COLUMN}.",
            as = KeyType.FILE)
        @Nullable Path data,
    @FileKey(
            value = "Statuses that mean accepted.",
            as = KeyType.GRPC_STATUS,
            or = "OK",
            refusal = "lists no status. Leave it out to accept OK.")
        Set<GrpcStatus> accepted,
    @FileKey(
            value = "Statuses that mean \"not now\".",
            as = KeyType.GRPC_STATUS,
            or = "RESOURCE_EXHAUSTED, UNAVAILABLE")
        Set<GrpcStatus> rejected,
    @FileKey(value = "The form of ${id}.", or = "text") Ids ids,
    @FileKey(
            name = "id-from",
            value = "Where the reply gives the id, if the server assigns it.",
            except = "location")
        @Nullable AssignedId assignedId,
    @FileKey(
            value = "How long a call may take. It is the call's deadline.",
            as = KeyType.LENGTH,
            or = "10s")
        Duration timeout)
    implements Submit, Editable<Grpc> {
  public Grpc {
    headers = Collections.unmodifiableMap(new LinkedHashMap<>(headers));
    accepted = Collections.unmodifiableSet(new TreeSet<>(accepted));
    rejected = Collections.unmodifiableSet(new TreeSet<>(rejected));
  }

  /** A call of this method, with every default. */
  public static Grpc to(String method) {
    return Records.blank(Grpc.class).with(Grpc::method, method);
  }

  @Override
  public Carrier carrier() {
    return Carrier.GRPC;
  }

  @Override
  public void require(Key key, Workload workload, Scenario scenario) {
    Key own = key.then("grpc");
    own.then("method")
        .require(
            method.matches("/?[\\w.]+[/.]\\w+"),
            Spelling.quote(method) + " is not a service and a method, such as shop.Orders/Place.");
    own.then("accepted").require(!accepted.isEmpty(), "lists no status.");
    for (GrpcStatus status : rejected) {
      own.then("rejected")
          .require(
              !accepted.contains(status),
              status + " is both accepted and rejected. List it under only one.");
    }
    GrpcRules.require(own, workload, scenario);
  }

  @Override
  public List<String> texts() {
    return Stream.concat(Stream.of(message), headers.values().stream()).toList();
  }

  String serviceName() {
    return method.replaceFirst("^/", "").replaceFirst("[/.]\\w+$", "");
  }

  String methodName() {
    return method.replaceFirst("^.*[/.]", "");
  }
}
