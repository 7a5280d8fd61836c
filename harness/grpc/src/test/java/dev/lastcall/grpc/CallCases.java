package dev.lastcall.grpc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.DynamicMessage;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Workload;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Sends calls as a run does, from a scenario file to a server in this JVM. */
abstract class CallCases {
  static final String PLACE = "method: shop.Orders/Place, message: '{\"id\": \"${id}\"}'";
  static final String WATCH = PLACE.replace("Place", "Watch");
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  final Deque<AutoCloseable> opened = new ArrayDeque<>();
  @TempDir Path folder;
  Server server;
  Endpoint to;
  Driver driver;

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable each : opened) {
      each.close();
    }
  }

  static NettyServerBuilder shop(ServerCalls.UnaryMethod<DynamicMessage, DynamicMessage> handler) {
    return NettyServerBuilder.forAddress(ANY_PORT)
        .addService(Shop.orders(handler))
        .addService(ProtoReflectionServiceV1.newInstance());
  }

  void start(NettyServerBuilder builder) throws IOException {
    server = builder.build().start();
    opened.push(server::shutdownNow);
    listensOn(server.getPort());
  }

  void listensOn(int port) {
    to = new Endpoint(ANY_PORT.getAddress().getHostAddress(), port);
  }

  /** The key for a descriptor set of the shop, made without its imports. */
  String descriptors() throws IOException {
    Files.write(
        folder.resolve("shop.binpb"),
        FileDescriptorSet.newBuilder().addFile(Shop.PROTO.toProto()).build().toByteArray());
    return ", descriptors: shop.binpb";
  }

  Scenario read(String keys, String outcomes, String load, String more) throws IOException {
    String yaml =
        "target: {image: shop}\nsubmit: {grpc: {%s}}\noutcomes: %s\nload: [%s]\n%s"
            .formatted(keys, outcomes, load, more);
    return ScenarioReader.read(Files.writeString(folder.resolve("shop.yaml"), yaml));
  }

  Driver.Tried trial(String keys) throws IOException {
    return trial(keys, "response", "{burst: 20}");
  }

  Driver.Tried trial(String keys, String outcomes, String load) throws IOException {
    List<Workload> workloads = read(keys, outcomes, load, "").workloads();
    TransportKind kind = TransportKind.of(workloads.get(0).submit());
    kind.require(workloads.get(0));
    Transport transport =
        kind.open(workloads.get(0), new Wiring(name -> "", () -> "Wrong port.", name -> name));
    opened.push(transport);
    Arrivals arrivals = new Arrivals(workloads);
    driver = new Driver(workloads, arrivals, new TaskIds(arrivals, workloads), List.of(transport));
    return driver.trial(to, 0, 0).join();
  }

  String whyNot(Driver.Tried tried) {
    assertThat(tried.task().answer()).isNotEqualTo(Answer.ACCEPTED);
    return driver.transport(0).explain(tried.task(), tried.reply());
  }

  void drive() throws InterruptedException {
    driver.drive(to, RunClock.startingIn(Duration.ZERO));
  }

  List<Task> answers() throws InterruptedException {
    driver.awaitAnswers();
    return driver.tasks(0);
  }

  static String ending(Task task) {
    return task.answer() + " " + task.trouble() + " " + Carrier.GRPC.status(task.status());
  }
}
