package dev.lastcall.scenario;

import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Rules for gRPC calls. */
public final class GrpcRules {
  private static final Set<String> OWN_HEADERS = Set.of("content-type", "te", "user-agent");

  private GrpcRules() {}

  /** Refuses a call whose headers gRPC cannot carry, or that nothing could tie to an outcome. */
  public static void require(Key key, Workload workload, Scenario scenario) {
    Submit submit = workload.submit();
    SubmitRules.requireOneKindOfPort(key.then("tls"), submit, scenario);
    requireHeaders(key.then("headers"), submit.headers());
    String context = workload.expect().context();
    if (context != null) {
      requireHeaderName(key.then("headers", context), context);
    }
    key.then("id-from")
        .require(
            !(submit.assignedId() instanceof Submit.AssignedId.Location),
            "a gRPC reply has no Location. Name a field, as in {json: /id}.");
    SubmitRules.requireTie(key, workload, "the message or a header");
  }

  static void requireHeaders(Key key, Map<String, String> headers) {
    HttpRules.requireHeaders(key, headers);
    headers.keySet().forEach(name -> requireHeaderName(key.then(name), name));
  }

  static void requireOwnStatuses(Key key, Workload workload) {
    boolean grpc = workload.submit().carrier() == Carrier.GRPC;
    for (int status : workload.expect().errors().statuses()) {
      key.require(
          GrpcStatus.numbered(status).isPresent() == grpc,
          grpc
              ? status + " is not a gRPC status. Give one by its name, such as INTERNAL."
              : GrpcStatus.writeAny(status)
                  + " is a gRPC status, and these tasks are no gRPC calls.");
    }
  }

  private static void requireHeaderName(Key key, String name) {
    String folded = name.toLowerCase(Locale.ROOT);
    key.require(
        folded.matches("[a-z0-9_.-]+"),
        "a gRPC header's name has only letters, digits, - _ and dots.");
    key.require(
        !OWN_HEADERS.contains(folded) && !folded.matches("host|connection|grpc-(timeout|encoding)"),
        "is set by gRPC itself. Remove it.");
  }
}
