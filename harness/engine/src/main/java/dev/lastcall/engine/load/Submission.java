package dev.lastcall.engine.load;

import static dev.lastcall.history.Micros.NEVER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Submit;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.BindException;
import java.net.SocketException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.client.ByteBufferRequestContent;
import org.eclipse.jetty.client.HttpResponseException;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** One task on its way: sends its request once, and turns what comes back into an answer. */
final class Submission implements Response.CompleteListener {

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Sender sender;
  private final RequestTemplate template;
  private final int index;
  private final long due;
  private final long dispatched;
  private final Done done;
  private String id;
  private volatile long sent = NEVER;
  private volatile long written = NEVER;
  private volatile long replied = NEVER;
  private @Nullable ByteArrayOutputStream body;
  private long received;
  private boolean keptAlive;

  /** Takes the task, the reply's body if it is a trial, and whether its connection stays open. */
  interface Done {
    void accept(Task task, String body, boolean keptAlive);
  }

  /** What all submissions of a load share. */
  record Sender(TargetClient client, URI to, TaskIds ids, RunClock clock) {
    Sender(TargetClient client, Endpoint to, TaskIds ids, RunClock clock) {
      this(client, URI.create(to.url()), ids, clock);
    }
  }

  Submission(Sender sender, RequestTemplate template, int index, long due, Done done) {
    this.sender = sender;
    this.template = template;
    this.index = index;
    this.due = due;
    this.done = done;
    id = sender.ids.of(index);
    dispatched = sender.clock.now();
  }

  void send(int lane, boolean fresh) {
    Submit.Http submit = template.submit();
    int number = sender.ids.isTrial(index) ? ProbeAgent.FIRST_TRIAL : index;
    Request request =
        sender
            .client
            .request(sender.to, template.path(id), submit.timeout(), lane, fresh)
            .method(submit.method())
            .headers(
                all -> {
                  // Left to itself, Jetty would build and parse a URI to find the host.
                  all.put(HttpHeader.HOST, sender.to.getAuthority());
                  template.headers(id, all::put);
                  all.put(ProbeAgent.HEADER, Integer.toString(number));
                })
            .onRequestBegin(begun -> sent = sender.clock.now())
            .onRequestSuccess(left -> written = sender.clock.now())
            .onResponseHeaders(response -> replied = sender.clock.now())
            .onResponseContent(this::take);
    byte[] content = template.body(id);
    if (content != null) {
      request.body(new ByteBufferRequestContent(null, List.of(ByteBuffer.wrap(content))));
    }
    request.send(this);
  }

  private void take(Response response, ByteBuffer chunk) {
    received += chunk.remaining();
    if (received > TargetClient.BODY_LIMIT) {
      if (!template.needsWholeReply()) {
        var unused = response.abort(new IOException("the reply has no end"));
      }
    } else if (sender.ids.isTrial(index) || template.submit().assignedId() != null) {
      byte[] bytes = new byte[chunk.remaining()];
      chunk.get(bytes);
      body = body == null ? new ByteArrayOutputStream() : body;
      body.writeBytes(bytes);
    }
  }

  @Override
  public void onComplete(Result result) {
    long now = sender.clock.now();
    Response response = result.getResponse();
    int status = response.getStatus();
    Answer answer = answerTo(status);
    keptAlive =
        response.getVersion() == HttpVersion.HTTP_1_1
            && !response.getHeaders().contains(HttpHeader.CONNECTION, "close");
    boolean whole = answer == Answer.ACCEPTED && template.needsWholeReply();
    if (replied == NEVER || status < 200 || (whole && result.getResponseFailure() != null)) {
      Task.Trouble trouble = trouble(result.getFailure());
      boolean began = replied != NEVER && status >= 200 && trouble != Task.Trouble.GARBLED;
      finish(now, sent == NEVER ? Answer.UNSENT : Answer.UNKNOWN, began ? status : 0, trouble);
    } else if (answer == Answer.ACCEPTED && !learnId(response)) {
      finish(now, Answer.UNKNOWN, status, Task.Trouble.GARBLED);
    } else {
      finish(whole ? now : replied, answer, status, whole ? hollow(response) : null);
    }
  }

  private Task.@Nullable Trouble hollow(Response response) {
    if (received == 0) {
      return Task.Trouble.EMPTY;
    }
    return response.getHeaders().contains(HttpHeader.CONTENT_LENGTH)
            || response.getHeaders().contains(HttpHeader.TRANSFER_ENCODING, "chunked")
        ? null
        : Task.Trouble.UNFRAMED;
  }

  private void finish(long at, Answer answer, int status, Task.@Nullable Trouble trouble) {
    done.accept(
        new Task(
            id,
            sender.ids.workload(index),
            0,
            due,
            dispatched,
            sent,
            written,
            at,
            answer,
            status,
            trouble),
        body != null && sender.ids.isTrial(index) ? body.toString(UTF_8) : "",
        keptAlive);
  }

  private Answer answerTo(int status) {
    Submit.Http submit = template.submit();
    if (submit.accepted().isEmpty()
        ? status / 100 == 2 && !submit.rejected().contains(status)
        : submit.accepted().contains(status)) {
      return Answer.ACCEPTED;
    }
    return submit.rejected().contains(status) ? Answer.REJECTED : Answer.ERRORED;
  }

  /** Takes on the id that the server assigned, if it assigns one. False if the reply has none. */
  private boolean learnId(Response response) {
    Submit.AssignedId source = template.submit().assignedId();
    if (source == null) {
      return true;
    }
    String given =
        source instanceof Submit.AssignedId.Json json
            ? inBody(json.pointer())
            : lastSegment(response.getHeaders().get(HttpHeader.LOCATION));
    if (given.isEmpty() || !sender.ids.assign(index, given)) {
      return false;
    }
    id = given;
    return true;
  }

  private String inBody(String pointer) {
    try {
      JsonNode value = JSON.readTree(body == null ? "" : body.toString(UTF_8)).at(pointer);
      return value.isTextual() || value.isNumber() ? value.asText() : "";
    } catch (IOException notJson) {
      return "";
    }
  }

  private static String lastSegment(@Nullable String location) {
    try {
      String path = location == null ? null : URI.create(location).getPath();
      return path == null ? "" : path.replaceFirst("/+$", "").replaceFirst("^.*/", "");
    } catch (IllegalArgumentException notAUri) {
      return "";
    }
  }

  private Task.Trouble trouble(@Nullable Throwable failure) {
    boolean starved =
        failure instanceof BindException
            || failure instanceof java.util.concurrent.RejectedExecutionException
            || (failure instanceof SocketException
                && String.valueOf(failure.getMessage())
                    .matches("(?i).*(open files|assign requested).*"));
    if (starved) {
      return Task.Trouble.DRIVER;
    }
    if (sent == NEVER) {
      return Task.Trouble.REFUSED;
    }
    if (failure instanceof TimeoutException) {
      return Task.Trouble.HUNG;
    }
    if (failure instanceof HttpResponseException) {
      return Task.Trouble.GARBLED;
    }
    return failure instanceof EOFException && written != NEVER
        ? Task.Trouble.CUT
        : Task.Trouble.RESET;
  }
}
