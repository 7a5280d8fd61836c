package dev.lastcall.engine.incident;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.representer.StandardRepresenter;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/**
 * Puts {@code replay} keys into a written scenario. The model holds a replay only as it is played,
 * so the scenario writer cannot name the recording.
 */
final class ReplayYaml {
  private static final DumpSettings STYLE =
      DumpSettings.builder()
          .setSchema(new FailsafeSchema())
          .setDefaultFlowStyle(FlowStyle.FLOW)
          .setSplitLines(false)
          .setIndicatorIndent(2)
          .setIndentWithIndicator(true)
          .build();

  private ReplayYaml() {}

  static String edit(
      String yaml, String workload, Map<String, Object> phase, List<Map<String, Object>> faults) {
    MappingNode top =
        (MappingNode)
            new Compose(
                    LoadSettings.builder()
                        .setSchema(new FailsafeSchema())
                        .setCodePointLimit(Integer.MAX_VALUE)
                        .build())
                .composeString(yaml)
                .orElseThrow();
    Node owner = child(top, "workloads").flatMap(named -> child(named, workload)).orElse(top);
    ((SequenceNode) child(owner, "load").orElseThrow()).getValue().set(0, node(phase));
    if (!faults.isEmpty() && child(top, "faults").isEmpty()) {
      List<String> keys = top.getValue().stream().map(ReplayYaml::key).toList();
      top.getValue()
          .add(
              Math.max(keys.indexOf("load"), keys.indexOf("workloads")) + 1,
              new NodeTuple(
                  node("faults"), new SequenceNode(Tag.SEQ, new ArrayList<>(), FlowStyle.BLOCK)));
    }
    faults.forEach(
        fault -> ((SequenceNode) child(top, "faults").orElseThrow()).getValue().add(node(fault)));
    return new Present(STYLE).emitToString(new Serialize(STYLE).serializeOne(top).iterator());
  }

  private static Optional<Node> child(Node map, String key) {
    return ((MappingNode) map)
        .getValue().stream()
            .filter(entry -> key(entry).equals(key))
            .map(NodeTuple::getValueNode)
            .findFirst();
  }

  private static String key(NodeTuple entry) {
    return ((ScalarNode) entry.getKeyNode()).getValue();
  }

  private static Node node(Object value) {
    return new StandardRepresenter(STYLE).represent(value);
  }
}
