package dev.lastcall.grpc;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.GrpcStatus;
import dev.lastcall.scenario.Words;

/** Says why a trial call was not accepted, and what to change. */
final class TrialAdvice {
  private TrialAdvice() {}

  static String on(Grpc submit, Task trial, String reply) {
    String said = reply.isEmpty() ? "." : ": " + reply;
    if (trial.trouble() == Task.Trouble.HUNG) {
      return "%s had not ended after %s (submit.grpc.timeout). A stream must end by itself."
          .formatted(submit.method(), Words.time(submit.timeout()));
    }
    GrpcStatus status = GrpcStatus.numbered(trial.status()).orElse(null);
    if (status == null && trial.trouble() == Task.Trouble.GARBLED) {
      return submit.method()
          + " got a reply that was not gRPC, or not of its type"
          + said
          + "\n"
          + "Check that the target serves gRPC on this port, and that its descriptors are current.";
    }
    if (status == null || (trial.cut() && status == GrpcStatus.OK)) {
      return submit.method() + " got no status" + said;
    }
    return "%s was answered %s%s\n%s"
        .formatted(submit.method(), status, said, advice(trial, status));
  }

  private static String advice(Task trial, GrpcStatus status) {
    if (trial.trouble() == Task.Trouble.GARBLED) {
      return "The reply has no id where submit.grpc.id-from says. A field's name is in camel case,"
          + " as in /orderId.";
    }
    if (trial.answer() == Answer.REJECTED) {
      return "The target is not ready for work. Let its health service say SERVING only once it is,"
          + " or set target.ready.";
    }
    return switch (status) {
      case UNAUTHENTICATED, PERMISSION_DENIED ->
          "Give the credentials in submit.grpc.headers, such as authorization: Bearer"
              + " ${env:TOKEN}.";
      case UNIMPLEMENTED -> "The target does not serve that method. Check submit.grpc.method.";
      case INVALID_ARGUMENT, OUT_OF_RANGE ->
          "Check submit.grpc.message, and submit.grpc.ids if the id must be a UUID or a number.";
      default ->
          "Check submit.grpc.message and target.env against the log. If that status means accepted,"
              + " add it to submit.grpc.accepted.";
    };
  }
}
