package dev.lastcall.engine.http;

import static dev.lastcall.history.Micros.NEVER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.ReplyMatcher;
import dev.lastcall.engine.load.ReplyRule;
import dev.lastcall.engine.outcome.JsonText;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Submit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Response;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpVersion;
import org.jspecify.annotations.Nullable;

/** One request and its reply, which it turns into the task's answer. */
final class Exchange implements Response.CompleteListener {

  private static final Pattern STREAM =
      Pattern.compile("(?i)event-stream|ndjson|jsonl|json-seq|stream\\+json");

  /** A reply of no stated length that takes this long to arrive is a stream, whatever its type. */
  private static final long TRICKLE = 200_000;

  private final RequestTemplate template;
  private final Dispatch task;
  private final Runnable over;
  private volatile long replied = NEVER;
  private @Nullable ByteArrayOutputStream body;
  private long received;
  private @Nullable ReplyMatcher matcher;
  private @Nullable ReplyDecoder decoder;

  Exchange(RequestTemplate template, Dispatch task, Runnable over) {
    this.template = template;
    this.task = task;
    this.over = over;
  }

  void send(Request request) {
    request
        .onRequestBegin(begun -> task.writingBegins())
        .onRequestSuccess(left -> task.writingEnds())
        .onResponseHeaders(this::begin)
        .onResponseContent(this::take)
        .send(this);
  }

  private void begin(Response response) {
    replied = task.now();
    ReplyRule rule = template.rule();
    if (rule != null && answerTo(response.getStatus()) == Answer.ACCEPTED) {
      matcher = rule.matcher(task);
      decoder = new ReplyDecoder(response.getHeaders(), matcher::add);
    }
  }

  private void take(Response response, ByteBuffer chunk) {
    received += chunk.remaining();
    if (decoder != null) {
      try {
        decoder.add(chunk.slice());
      } catch (RuntimeException notGzip) {
        // What was read so far decides.
        decoder = null;
      }
    }
    if (received > TargetClient.BODY_LIMIT) {
      if (!template.needsWholeReply()) {
        var unused = response.abort(new IOException("the reply has no end"));
      }
    } else if (task.trial() || template.submit().assignedId() != null) {
      byte[] bytes = new byte[chunk.remaining()];
      chunk.get(bytes);
      body = body == null ? new ByteArrayOutputStream() : body;
      body.writeBytes(bytes);
    }
  }

  @Override
  public void onComplete(Result result) {
    long now = task.now();
    over.run();
    Response response = result.getResponse();
    int status = response.getStatus();
    Answer answer = answerTo(status);
    boolean whole = answer == Answer.ACCEPTED && template.needsWholeReply();
    if (replied == NEVER || status < 200 || (whole && result.getResponseFailure() != null)) {
      Task.Trouble trouble =
          Troubles.of(
              task,
              result.getRequest(),
              result.getFailure(),
              replied != NEVER,
              template.submit().protocol());
      boolean began = replied != NEVER && status >= 200 && trouble != Task.Trouble.GARBLED;
      Dispatch.Reply reply = began ? reply(response, Task.UNMEASURED) : Dispatch.Reply.NONE;
      task.end(now, Troubles.answer(task, trouble), trouble, reply);
    } else if (isHttp2() && PortSurvey.isGrpc(response.getHeaders())) {
      task.end(
          now,
          Answer.ERRORED,
          null,
          new Dispatch.Reply(status, Task.UNMEASURED, PortSurvey.GRPC, false));
    } else if (answer == Answer.ACCEPTED && !learnId(response)) {
      task.end(now, Answer.UNKNOWN, Task.Trouble.GARBLED, reply(response, Task.UNMEASURED));
    } else if (whole) {
      int size = (int) Math.min(received, Integer.MAX_VALUE);
      task.end(now, answer, doubt(response, now), reply(response, size));
    } else {
      boolean unwatched = answer == Answer.ACCEPTED && isStream(response, now);
      task.end(
          replied,
          answer,
          unwatched ? Task.Trouble.STREAMED : null,
          reply(response, Task.UNMEASURED));
    }
  }

  /** Why a reply that has ended in good order is not known to be whole. */
  private Task.@Nullable Trouble doubt(Response response, long now) {
    if (matcher != null) {
      return matcher.trouble();
    }
    if (received > 0 && !framed(response)) {
      return Task.Trouble.UNFRAMED;
    }
    return isStream(response, now) ? Task.Trouble.STREAMED : null;
  }

  private boolean isStream(Response response, long now) {
    if (response.getHeaders().contains(HttpHeader.CONTENT_LENGTH)) {
      return false;
    }
    String type = response.getHeaders().get(HttpHeader.CONTENT_TYPE);
    return (received > 0 && now - replied > TRICKLE)
        || (type != null && STREAM.matcher(type).find());
  }

  private boolean isHttp2() {
    return template.submit().protocol().isHttp2();
  }

  private boolean framed(Response response) {
    return isHttp2()
        || response.getHeaders().contains(HttpHeader.CONTENT_LENGTH)
        || response.getHeaders().contains(HttpHeader.TRANSFER_ENCODING, "chunked");
  }

  private Dispatch.Reply reply(Response response, int size) {
    return new Dispatch.Reply(
        response.getStatus(),
        size,
        task.trial() ? text(response) : "",
        isHttp2()
            ? Http2.staysOpen(response.getRequest())
            : response.getVersion() == HttpVersion.HTTP_1_1
                && !response.getHeaders().contains(HttpHeader.CONNECTION, "close"));
  }

  private String text(Response response) {
    if (matcher == null || matcher.matches()) {
      return body == null ? "" : body.toString(UTF_8);
    }
    String encoding = response.getHeaders().get(HttpHeader.CONTENT_ENCODING);
    return encoding == null || encoding.matches("(?i)gzip|identity")
        ? matcher.end()
        : "bytes encoded as " + encoding + ". Ask only for gzip in Accept-Encoding.";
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
    return task.assign(
        source instanceof Submit.AssignedId.Json json
            ? inBody(json.pointer())
            : lastSegment(response.getHeaders().get(HttpHeader.LOCATION)));
  }

  private String inBody(String pointer) {
    JsonNode value = JsonText.parse(body == null ? "" : body.toString(UTF_8)).at(pointer);
    return value.isTextual() || value.isNumber() ? value.asText() : "";
  }

  private static String lastSegment(@Nullable String location) {
    try {
      String path = location == null ? null : URI.create(location).getPath();
      return path == null ? "" : path.replaceFirst("/+$", "").replaceFirst("^.*/", "");
    } catch (IllegalArgumentException notAUri) {
      return "";
    }
  }
}
