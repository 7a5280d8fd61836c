package dev.lastcall.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.outcome.JsonText;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The broker's HTTP interfaces. They are reached past any fault. */
final class Management {
  private static final String VHOST = "/%2F";
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private static final Pattern EMPTY_GETS =
      Pattern.compile("queue_get_empty_total\\{vhost=\"/\",queue=\"(.*)\"} (\\d+)");

  private final String name;
  private final String password;
  private final String api;
  private final String metrics;

  Management(String name, Lease server) {
    this.name = name;
    password = server.password();
    api = server.published(RabbitmqSpec.MANAGEMENT).url() + "/api/";
    metrics = server.published(RabbitmqSpec.METRICS).url() + "/metrics/";
  }

  boolean answers() {
    try {
      int status = send("GET", api + "whoami", "").statusCode();
      if (status == 401) {
        throw new SetupException(
            "it refuses the harness. Its image must take RABBITMQ_DEFAULT_USER and"
                + " RABBITMQ_DEFAULT_PASS, which one that loads definitions does not");
      }
      return status == 200;
    } catch (ServerLost starting) {
      return false;
    }
  }

  /**
   * Replaces the default virtual host, which is all that a target may change, with a traced one.
   */
  void reset() {
    call("DELETE", "vhosts" + VHOST, "");
    call("PUT", "vhosts" + VHOST, "{\"tracing\": true}");
    call(
        "PUT",
        "users/" + Server.TARGET,
        "{\"password\": \"%s\", \"tags\": \"\"}".formatted(password));
    String all = "{\"configure\": \".*\", \"write\": \".*\", \"read\": \".*\"}";
    call("PUT", "permissions" + VHOST + "/" + Server.TARGET, all);
    call("PUT", "permissions" + VHOST + "/" + Server.HARNESS, all);
    call("PUT", "permissions/" + Server.EVENTS + "/" + Server.HARNESS, all);
  }

  /** Closes the target's connections, and refuses new ones. */
  void lockOutTarget() {
    call("DELETE", "users/" + Server.TARGET, "");
  }

  void closeConnection(String connection) {
    String encoded = URLEncoder.encode(connection, UTF_8).replace("+", "%20");
    call("DELETE", "connections/" + encoded + "?disable_stats=true", "");
  }

  /**
   * The queues, with counts that the queues give themselves. The usual statistics lag by seconds.
   */
  List<JsonNode> queues() {
    return list("queues" + VHOST + "?disable_stats=true&enable_queue_totals=true").stream()
        .filter(queue -> !queue.path("name").asText().startsWith(Tap.PREFIX))
        .toList();
  }

  Topology topology() {
    return new Topology(
        queues(), list("exchanges" + VHOST + "?disable_stats=true"), list("bindings" + VHOST));
  }

  /** How often each queue was polled while it was empty, which leaves no other trace. */
  Map<String, Long> emptyPolls() {
    Map<String, Long> polls = new HashMap<>();
    EMPTY_GETS
        .matcher(send("GET", metrics + "detailed?family=queue_delivery_metrics", "").body())
        .results()
        .forEach(line -> polls.put(line.group(1), Long.valueOf(line.group(2))));
    return polls;
  }

  private List<JsonNode> list(String path) {
    List<JsonNode> items = new ArrayList<>();
    JsonText.parse(call("GET", path, "")).forEach(items::add);
    return items;
  }

  private String call(String method, String path, String body) {
    HttpResponse<String> reply = send(method, api + path, body);
    int status = reply.statusCode();
    if (status >= 300 && !(status == 404 && method.equals("DELETE"))) {
      throw new ServerLost(
          RunningDependency.title(name),
          new IOException("%s /api/%s gave %s %s".formatted(method, path, status, reply.body())));
    }
    return reply.body();
  }

  private HttpResponse<String> send(String method, String url, String body) {
    byte[] login = (Server.HARNESS + ":" + password).getBytes(UTF_8);
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login))
            .header("Content-Type", "application/json")
            .timeout(Server.PATIENCE)
            .build();
    try {
      return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw new ServerLost(RunningDependency.title(name), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException("The run was interrupted.", e);
    }
  }
}
