package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Submit;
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
import org.jspecify.annotations.Nullable;

/** One workload's connections to the target. */
final class HttpTransport implements Transport {
  private final TargetClient client;
  private final @Nullable Outbox outbox;
  private final Lanes lanes = new Lanes();
  private final RequestTemplate template;
  private final Submit.Http submit;
  private final TrialAdvice advice;
  private final Map<Endpoint, Address> parsed = new HashMap<>();
  private int sent;

  private record Address(URI uri, String host) {}

  HttpTransport(RequestTemplate template, Supplier<String> portAdvice, boolean steep) {
    this.template = template;
    submit = template.submit();
    advice = new TrialAdvice(submit, portAdvice);
    client = new TargetClient(submit.protocol());
    outbox = steep && !submit.protocol().isHttp2() ? new Outbox(client.reader()) : null;
  }

  @Override
  public void send(Dispatch task) {
    boolean fresh =
        switch (submit.connections()) {
          case KEEP_ALIVE -> false;
          case FRESH -> true;
          case MIXED -> !task.trial() && sent++ % 2 == 1 && !task.withdrawn();
        };
    advice.note(task);
    Address to = parsed.computeIfAbsent(task.to(), this::address);
    TaskValues values = task.values();
    Request request =
        client
            .request(to.uri, template.path(values), submit.timeout(), fresh)
            .method(submit.method())
            .headers(
                all -> {
                  // Left to itself, Jetty would build and parse a URI to find the host.
                  all.put(HttpHeader.HOST, to.host);
                  template.headers(values, all::put);
                  all.put(ProbeAgent.HEADER, Integer.toString(task.number()));
                });
    byte[] content = template.body(values);
    if (content != null) {
      request.body(new ByteBufferRequestContent(null, List.of(ByteBuffer.wrap(content))));
    }
    if (outbox == null) {
      write(task, request, fresh);
    } else {
      outbox.add(task, () -> write(task, request, fresh));
    }
  }

  private void write(Dispatch task, Request request, boolean fresh) {
    int lane = lanes.take();
    new Exchange(template, task, () -> lanes.giveBack(lane))
        .send(TargetClient.inLane(request, lane, fresh));
  }

  private Address address(Endpoint at) {
    return new Address(
        TargetClient.uri(at, submit.protocol()), TargetClient.host(at, submit.protocol()));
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
    return advice.explain(trial, reply);
  }

  @Override
  public void close() {
    if (outbox != null) {
      outbox.close();
    }
    client.close();
  }
}
