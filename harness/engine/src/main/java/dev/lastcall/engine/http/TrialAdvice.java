package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Micros;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Words;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says why a trial task's request was not accepted, and what to change. */
final class TrialAdvice {
  private final Submit.Http submit;
  private final Supplier<String> portAdvice;
  private volatile @Nullable Endpoint tried;

  TrialAdvice(Submit.Http submit, Supplier<String> portAdvice) {
    this.submit = submit;
    this.portAdvice = portAdvice;
  }

  void note(Dispatch task) {
    if (task.trial()) {
      tried = task.to();
    }
  }

  String explain(Task trial, String reply) {
    String request = submit.method() + " " + submit.path();
    Optional<String> mismatch =
        Optional.ofNullable(tried)
            .filter(to -> trial.status() == 0 || trial.status() == 400)
            .flatMap(to -> new PortSurvey(to).mismatch(submit.protocol()));
    if (trial.status() == 0) {
      return request + mismatch.map(" got no reply. "::concat).orElseGet(() -> noReply(trial));
    }
    String answered = request + " was answered " + trial.status();
    if (reply.equals(PortSurvey.GRPC)) {
      return answered + ". " + reply;
    }
    return "%s%s\n%s"
        .formatted(
            answered,
            reply.isEmpty() ? "." : ": " + reply,
            mismatch.orElseGet(() -> advice(trial)));
  }

  private String noReply(Task trial) {
    if (trial.trouble() == Task.Trouble.HUNG) {
      return " got no answer within " + Words.time(submit.timeout()) + " (submit.timeout).";
    }
    if (submit.protocol().isHttp2() && trial.sent() != Micros.NEVER) {
      return " had its HTTP/2 stream refused or reset. See the log for why. If this is a gRPC port,"
          + " use submit: {grpc: {method: ...}}.";
    }
    return " got no HTTP reply. " + portAdvice.get();
  }

  private String advice(Task task) {
    if (task.trouble() == Task.Trouble.GARBLED) {
      return "The reply has no id where submit.id-from says.";
    }
    if (task.trouble() == Task.Trouble.HUNG) {
      return "The reply had not ended at submit.timeout, which is for the whole of it. Raise that.";
    }
    if (task.cut()) {
      return "The reply was cut off before its end. See the log for why.";
    }
    if (task.answer() == Answer.REJECTED) {
      return "The target is not ready for work. Set target.ready to a path that answers 2xx only"
          + " once it is.";
    }
    return switch (task.status()) {
      case 401, 403 ->
          "Give the credentials in submit.headers, such as Authorization: Bearer ${env:TOKEN}. A"
              + " setup step can log in and save a token.";
      case 404 -> "Check submit.path.";
      case 405 -> "Check submit.method.";
      case 406, 415 ->
          "Check Content-Type and Accept in submit.headers."
              + (task.status() == 415 && submit.protocol().isHttp2()
                  ? " If this is a gRPC port, use submit: {grpc: {method: ...}}."
                  : "");
      case 400, 422 -> "Check submit.body, and submit.ids if the id must be a UUID or a number.";
      default ->
          switch (task.status() / 100) {
            case 2 -> "If that means accepted, add it to submit.accepted.";
            case 3 ->
                "Redirects are not followed. If it leads to a login page, the login was refused or"
                    + " is not sent: check setup and submit.headers. Otherwise set submit.path to"
                    + " the final path, or add the status to submit.accepted.";
            default -> "Check submit.body and target.env against the log.";
          };
    };
  }
}
