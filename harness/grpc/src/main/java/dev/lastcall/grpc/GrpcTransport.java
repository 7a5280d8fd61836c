package dev.lastcall.grpc;

import com.google.protobuf.DynamicMessage;
import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.ReplyRule;
import dev.lastcall.engine.load.TaskRows;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Workload;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One workload's calls. Its first trial task finds out what the method's messages are. */
final class GrpcTransport implements Transport {
  private static final Metadata.Key<String> TASK_NUMBER =
      Metadata.Key.of(ProbeAgent.HEADER, Metadata.ASCII_STRING_MARSHALLER);

  /** What the first replica has told. It is assumed of the others. */
  private record Link(RemoteMethod method, int mostCalls) {}

  private final Workload workload;
  private final Grpc submit;
  private final Wiring wiring;
  private final CallTemplate template;
  private final @Nullable ReplyRule rule;
  private final @Nullable Schema stated;
  private final Map<Endpoint, Channels> replicas = new ConcurrentHashMap<>();
  private volatile @Nullable Link link;

  /** Why the last task that could not be sent was given up. */
  private volatile String unsendable = "";

  /** Without a schema, it asks the target for one. */
  GrpcTransport(Workload workload, Wiring wiring, @Nullable Schema stated) {
    this.workload = workload;
    this.wiring = wiring;
    this.stated = stated;
    rule = ReplyRule.of(workload, wiring.values());
    submit = (Grpc) workload.submit();
    template = new CallTemplate(workload, wiring.values());
  }

  @Override
  public void send(Dispatch task) {
    Link known = link;
    if (known != null) {
      orGiveUp(task, () -> call(known, task));
      return;
    }
    inBackground(() -> orGiveUp(task, () -> call(connect(task), task)));
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "lastcall-grpc");
    thread.setDaemon(true);
    thread.start();
  }

  private void orGiveUp(Dispatch task, Runnable sending) {
    try {
      sending.run();
    } catch (SetupException e) {
      unsendable = String.valueOf(e.getMessage());
      task.end(task.now(), Answer.UNSENT, Task.Trouble.DRIVER, Dispatch.Reply.NONE);
    }
  }

  private void call(Link link, Dispatch task) {
    DynamicMessage request = link.method.request(template.message(task.values()));
    Metadata headers = metadata(task);
    Channels.Lane lane = replicas.computeIfAbsent(task.to(), to -> another(to, link)).take();
    new Call(submit, task, lane, new Replies(workload, link.method, rule, task))
        .start(link.method, headers, request);
  }

  /** A new version may allow fewer calls on a connection. */
  private Channels another(Endpoint replica, Link link) {
    Channels channels = new Channels(replica, submit.tls(), link.mostCalls);
    inBackground(channels::learnLimit);
    return channels;
  }

  private Metadata metadata(Dispatch task) {
    Metadata metadata = CallTemplate.metadata(template.headers(task.values()));
    metadata.put(TASK_NUMBER, Integer.toString(task.number()));
    return metadata;
  }

  private Link connect(Dispatch task) {
    Greeting greeting = Greeting.from(task.to(), submit.tls());
    if (greeting.speaks() != Greeting.Speaks.HTTP2) {
      throw new SetupException(greeting.mismatch("submit.grpc.tls").orElseGet(wiring.portAdvice()));
    }
    RemoteMethod method = (stated != null ? stated : reflect(task)).method(submit);
    String message = template.message(task.values());
    method.requireFields(message);
    var unused = method.request(message);
    TaskRows.requireEachFits(
        workload,
        standIns ->
            row ->
                method.request(
                    template.message(name -> name.equals("id") ? task.id() : row.get(name))));
    replicas.putIfAbsent(task.to(), new Channels(task.to(), submit.tls(), greeting.mostCalls()));
    Link made = new Link(method, greeting.mostCalls());
    link = made;
    return made;
  }

  private Schema reflect(Dispatch task) {
    ManagedChannel channel = Channels.open(task.to(), submit.tls());
    try {
      return new Reflection(channel, metadata(task), submit.timeout()).schemaOf(submit);
    } finally {
      channel.shutdownNow();
    }
  }

  @Override
  public boolean keepsConnections() {
    return true;
  }

  @Override
  public Map<String, String> headers(TaskValues task) {
    return template.headers(task);
  }

  @Override
  public String explain(Task trial, String reply) {
    return !unsendable.isEmpty() ? unsendable : TrialAdvice.on(submit, trial, reply);
  }

  @Override
  public void close() {
    replicas.values().forEach(Channels::close);
  }
}
