package dev.lastcall.kafka;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.DefaultHostResolver;
import org.apache.kafka.clients.ManualMetadataUpdater;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.NetworkClientUtils;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.LeaveGroupRequest;
import org.apache.kafka.common.requests.LeaveGroupResponse;
import org.apache.kafka.common.utils.LogContext;
import org.apache.kafka.common.utils.Time;

/**
 * Leaves a group on behalf of some of its members. The admin client can remove only static members,
 * or all, so this sends the request itself.
 */
record Farewell(Cluster cluster) {
  private static final int LIMIT = (int) Cluster.LIMIT.toMillis();

  /** Returns once the broker has removed these members, or has found them gone. */
  void sayFor(Group leaving) {
    List<MemberIdentity> members =
        leaving.memberIds().stream().map(id -> new MemberIdentity().setMemberId(id)).toList();
    Node only = Cluster.get(cluster.admin.describeCluster().nodes()).iterator().next();
    try (var metrics = new Metrics();
        NetworkClient client = client(metrics)) {
      if (!NetworkClientUtils.awaitReady(client, only, Time.SYSTEM, LIMIT)) {
        throw new TimeoutException("it took no new connection");
      }
      var leave = new LeaveGroupRequest.Builder(leaving.id(), members);
      var request =
          client.newClientRequest(only.idString(), leave, Time.SYSTEM.milliseconds(), true);
      var reply = NetworkClientUtils.sendAndReceive(client, request, Time.SYSTEM);
      Errors error = ((LeaveGroupResponse) reply.responseBody()).error();
      if (error != Errors.UNKNOWN_MEMBER_ID) {
        error.maybeThrow();
      }
    } catch (IOException e) {
      throw new KafkaException(e);
    }
  }

  private NetworkClient client(Metrics metrics) {
    return ClientUtils.createNetworkClient(
        new AdminClientConfig(cluster.settings(Map.of())),
        "lastcall",
        metrics,
        "farewell",
        new LogContext(),
        new ApiVersions(),
        Time.SYSTEM,
        1,
        LIMIT,
        new ManualMetadataUpdater(),
        new DefaultHostResolver());
  }
}
