package dev.lastcall.junit;

import dev.lastcall.grpc.Grpc;
import dev.lastcall.scenario.GrpcStatus;
import dev.lastcall.scenario.Submit;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The gRPC call that hands the target one task. */
public final class GrpcSpec extends TransportSpec<GrpcSpec> {
  private GrpcSpec(Function<Submit, Submit> edits) {
    super(Grpc.class, edits);
  }

  static GrpcSpec calling(String method) {
    return new GrpcSpec(it -> it).with(Grpc::method, method);
  }

  /** The request as JSON, which may hold {@code ${id}} and the other placeholders. */
  public GrpcSpec message(String json) {
    return with(Grpc::message, json);
  }

  /** A descriptor set, for a server without reflection. */
  public GrpcSpec descriptors(String file) {
    return with(Grpc::descriptors, UserPaths.of(file));
  }

  /** Calls over TLS, without verifying the certificate. */
  public GrpcSpec tls() {
    return with(Grpc::tls, true);
  }

  /** The statuses that mean accepted, instead of OK. */
  public GrpcSpec accepted(GrpcStatus... statuses) {
    return with(Grpc::accepted, Set.copyOf(List.of(statuses)));
  }

  /** The statuses that mean "not now", instead of RESOURCE_EXHAUSTED and UNAVAILABLE. */
  public GrpcSpec rejected(GrpcStatus... statuses) {
    return with(Grpc::rejected, Set.copyOf(List.of(statuses)));
  }

  /** The server assigns the id, and gives it at this JSON Pointer in its reply. */
  public GrpcSpec idFromJson(String pointer) {
    return with(Grpc::assignedId, new Submit.AssignedId.Json(pointer));
  }

  @Override
  GrpcSpec of(Function<Submit, Submit> all) {
    return new GrpcSpec(all);
  }
}
