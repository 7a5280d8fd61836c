package dev.lastcall.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.TextFormat;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.scenario.SetupException;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.ProtoReflectionService;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is sent, and what the user is told when it cannot be. */
class RequestsIT extends CallCases {
  @Test
  void aTasksValuesStayTextInItsMessageAndHeaders() throws Exception {
    List<String> seen = new CopyOnWriteArrayList<>();
    List<Metadata> headers = new CopyOnWriteArrayList<>();
    start(
        shop((order, reply) -> {
              seen.add(TextFormat.printer().escapingNonAscii(false).shortDebugString(order));
              Shop.ship(order, reply);
            })
            .intercept(
                new ServerInterceptor() {
                  @Override
                  public <Q, R> ServerCall.Listener<Q> interceptCall(
                      ServerCall<Q, R> call, Metadata sent, ServerCallHandler<Q, R> next) {
                    headers.add(sent);
                    return next.startCall(call, sent);
                  }
                }));
    Files.writeString(folder.resolve("items.csv"), "\uFEFFtitle,count\r\n\"5\"\" café\",2\r\n");
    trial(
        """
        method: /shop.Orders.Place, data: items.csv, headers: {X-Order: '${id}', trace-bin: AQI=},
          message: '{"count": ${data.count}, "due": "1970-01-01T00:00:07Z", "item": {"title": "${data.title}"}}'\
        """,
        "response",
        "{burst: 1}");
    drive();
    String id = answers().get(0).id();
    Metadata last = headers.get(headers.size() - 1);

    assertThat(seen).containsOnly("count: 2 due { seconds: 7 } item { title: \"5\\\" café\" }");
    assertThat(last.get(text("x-order"))).isEqualTo(id);
    assertThat(last.get(text(ProbeAgent.HEADER))).isEqualTo("0");
    assertThat(last.get(Metadata.Key.of("trace-bin", Metadata.BINARY_BYTE_MARSHALLER)))
        .containsExactly(1, 2);
    assertThat(headers)
        .as("reflection has the headers too")
        .allMatch(it -> it.containsKey(text("x-order")));
  }

  @Test
  void theServerMayAssignTheId() throws Exception {
    start(
        shop(
            (order, reply) -> {
              reply.onNext(Shop.receipt("order-7", "placed"));
              reply.onCompleted();
            }));

    assertThat(trial("method: shop.Orders/Place, id-from: {json: /orderId}").task().id())
        .isEqualTo("order-7");
    assertThat(whyNot(trial("method: shop.Orders/Place, id-from: {json: /id}")))
        .contains(
            "{\"orderId\":\"order-7\",\"state\":\"placed\"}",
            "no id where submit.grpc.id-from says");
  }

  @Test
  @SuppressWarnings("deprecation") // Many servers have only this version.
  void theOldVersionOfReflectionServesToo() throws Exception {
    start(
        NettyServerBuilder.forAddress(ANY_PORT)
            .addService(Shop.orders(Shop::ship))
            .addService(ProtoReflectionService.newInstance()));

    assertThat(ending(trial(PLACE).task())).isEqualTo("ACCEPTED null OK");
    assertThat(server.shutdown().awaitTermination(5, TimeUnit.SECONDS))
        .as("no call is left open")
        .isTrue();
  }

  @Test
  void withoutReflectionItNeedsDescriptors() throws Exception {
    start(NettyServerBuilder.forAddress(ANY_PORT).addService(Shop.orders(Shop::ship)));

    assertThat(whyNot(trial(PLACE)))
        .contains("no gRPC reflection", "submit.grpc.descriptors", "protoc --include_imports");
    assertThat(ending(trial(PLACE + descriptors()).task())).isEqualTo("ACCEPTED null OK");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          shop.Order/Place   | {}                     | has no service "shop.Order". Did you mean "shop.Orders"? Valid here: shop.Orders.
          Orders/Place       | {}                     | Give it with its package, as shop.Orders.
          shop.Orders/Cancel | {}                     | has no method "Cancel". Valid here: Place, Watch, Upload.
          shop.Orders/Upload | {}                     | takes a stream of requests
          shop.Orders/Place  | {"price": 1}           | shop.Order has no field "price". Valid here: id, count, due, item.
          shop.Orders/Place  | {"item": {"titel": 1}} | shop.Item has no field "titel". Did you mean "title"?
          shop.Orders/Place  | {id: 1}                | message is not JSON
          """)
  void whatTheSchemaLacksIsNamedBesideWhatItHas(String method, String message, String error)
      throws Exception {
    start(shop(Shop::ship));
    String keys = "method: %s, message: '%s'".formatted(method, message);

    assertThat(whyNot(trial(keys))).contains(error);
    assertThatThrownBy(() -> trial(keys + descriptors()))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(error);
  }

  @Test
  void aValueOfTheWrongTypeIsFoundBeforeTheLoad() throws Exception {
    start(shop(Shop::ship));
    Files.writeString(folder.resolve("items.csv"), "count\n1\nmany\n");
    String count = "method: shop.Orders/Place, message: '{\"count\": \"${%s}\"}'";

    assertThat(whyNot(trial(count.formatted("id")))).contains("submit.grpc.ids: number");
    assertThat(ending(trial(count.formatted("id") + ", ids: number").task()))
        .startsWith("ACCEPTED");
    assertThat(whyNot(trial(count.formatted("data.count") + ", data: items.csv")))
        .contains("items.csv:3", "many");
  }

  @Test
  void aProtoFileIsNoDescriptorSet() throws Exception {
    Files.writeString(folder.resolve("shop.proto"), "syntax = \"proto3\";\npackage shop;\n");

    assertThatThrownBy(() -> trial(PLACE + ", descriptors: shop.proto"))
        .hasMessageContainingAll("is not a descriptor set", "protoc");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          method: Place                                 | {} | is not a service and a method
          method: a.B/C, rejected: 14                   | {} | "14" is not the name of a gRPC status
          method: a.B/C, rejected: UNAVAILIBLE          | {} | Did you mean "UNAVAILABLE"?
          method: a.B/C, accepted: UNAVAILABLE          | {} | both accepted and rejected
          method: a.B/C, id-from: location              | {} | id-from
          method: a.B/C, headers: {content-type: a}     | {} | set by gRPC itself
          method: a.B/C | {errors: {max: 1%, status: 500}} | 500 is not a gRPC status
          method: a.B/C | {errors: {max: 1%, status: 13}}  | Give a gRPC status by its name
          """)
  void aKeyThatCannotWorkIsRefused(String keys, String expect, String error) {
    assertThatThrownBy(() -> read(keys, "response", "{burst: 1}", "expect: " + expect))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(error);
  }

  private static Metadata.Key<String> text(String name) {
    return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
  }
}
