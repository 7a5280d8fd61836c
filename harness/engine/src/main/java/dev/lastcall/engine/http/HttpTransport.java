package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Words;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.eclipse.jetty.client.ByteBufferRequestContent;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.http.HttpHeader;

/** One workload's connections to the target. */
final class HttpTransport implements Transport {
  private final TargetClient client = new TargetClient();
  private final Lanes lanes = new Lanes();
  private final RequestTemplate template;
  private final Submit.Http submit;
  private final Supplier<String> portAdvice;
  private final Map<Endpoint, URI> parsed = new HashMap<>();
  private int sent;

  HttpTransport(RequestTemplate template, Supplier<String> portAdvice) {
    this.template = template;
    this.portAdvice = portAdvice;
    submit = template.submit();
  }

  @Override
  public void send(Dispatch task) {
    boolean fresh =
        switch (submit.connections()) {
          case KEEP_ALIVE -> false;
          case FRESH -> true;
          case MIXED -> !task.trial() && sent++ % 2 == 1 && !task.withdrawn();
        };
    URI to = parsed.computeIfAbsent(task.to(), at -> URI.create(at.url()));
    TaskValues values = task.values();
    int lane = lanes.take();
    Request request =
        client
            .request(to, template.path(values), submit.timeout(), lane, fresh)
            .method(submit.method())
            .headers(
                all -> {
                  // Left to itself, Jetty would build and parse a URI to find the host.
                  all.put(HttpHeader.HOST, to.getAuthority());
                  template.headers(values, all::put);
                  all.put(ProbeAgent.HEADER, Integer.toString(task.number()));
                });
    byte[] content = template.body(values);
    if (content != null) {
      request.body(new ByteBufferRequestContent(null, List.of(ByteBuffer.wrap(content))));
    }
    new Exchange(template, task, () -> lanes.giveBack(lane)).send(request);
  }

  @Override
  public boolean keepsConnections() {
    return submit.connections() != Submit.Connections.FRESH;
  }

  @Override
  public Map<String, String> headers(TaskValues task) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    template.headers(task, headers::put);
    return headers;
  }

  @Override
  public String explain(Task trial, String reply) {
    String request = submit.method() + " " + submit.path();
    if (trial.status() == 0) {
      return trial.trouble() == Task.Trouble.HUNG
          ? request + " got no answer within " + Words.time(submit.timeout()) + " (submit.timeout)."
          : request + " got no HTTP reply. " + portAdvice.get();
    }
    return "%s was answered %s%s\n%s"
        .formatted(request, trial.status(), reply.isEmpty() ? "." : ": " + reply, advice(trial));
  }

  private static String advice(Task task) {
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
      case 406, 415 -> "Check Content-Type and Accept in submit.headers.";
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

  @Override
  public void close() {
    client.close();
  }
}
