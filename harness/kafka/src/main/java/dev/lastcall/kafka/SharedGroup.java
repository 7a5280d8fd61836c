package dev.lastcall.kafka;

import dev.lastcall.engine.broker.BrokerClient;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The members that replicas have in their groups. It refuses replicas that cannot share one. */
final class SharedGroup {
  private final TargetGroup target;
  private final Map<String, String> membersByInstance = new HashMap<>();

  SharedGroup(TargetGroup target) {
    this.target = target;
  }

  Set<BrokerClient> members() {
    Set<BrokerClient> all = new HashSet<>();
    for (Group group : target.withTargetsMembers()) {
      for (Group.Member member : group.members()) {
        // The broker writes an address as "name/10.0.0.1", mostly with no name.
        String address = member.host().substring(member.host().indexOf('/') + 1);
        all.add(new BrokerClient(member.id(), address, group.equals(target.own())));
      }
    }
    return all;
  }

  /** For the time before the load, when no replica has exited. */
  void requireShareable() {
    if (!target.subscribes()) {
      throw new SetupException(
          "Replicas and rollouts need a consumer group, and the target has joined none. A consumer"
              + " that calls assign() would read each record in every replica. Set group.id and"
              + " call subscribe(), or remove target.replicas and stop.rollout.");
    }
    for (Group.Member member : target.own().members()) {
      String instance = member.instance().orElse(member.id());
      if (!membersByInstance.computeIfAbsent(instance, first -> member.id()).equals(member.id())) {
        throw new SetupException(
            ("Two replicas have the group.instance.id %s, so each throws the other out. Give each"
                    + " its own, such as its host name.")
                .formatted(Spelling.quote(instance)));
      }
    }
  }
}
