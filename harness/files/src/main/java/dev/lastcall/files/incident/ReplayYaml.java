package dev.lastcall.files.incident;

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

  private final MappingNode top;

  ReplayYaml(String yaml) {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new FailsafeSchema())
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    top = (MappingNode) new Compose(settings).composeString(yaml).orElseThrow();
  }

  void setLoad(String workload, Map<String, Object> phase) {
    ((SequenceNode) child(owner(workload), "load").orElseThrow()).getValue().set(0, node(phase));
  }

  void addFault(Map<String, Object> fault) {
    if (child(top, "faults").isEmpty()) {
      List<String> keys = top.getValue().stream().map(ReplayYaml::key).toList();
      top.getValue()
          .add(
              Math.max(keys.indexOf("load"), keys.indexOf("workloads")) + 1,
              new NodeTuple(
                  node("faults"), new SequenceNode(Tag.SEQ, new ArrayList<>(), FlowStyle.BLOCK)));
    }
    ((SequenceNode) child(top, "faults").orElseThrow()).getValue().add(node(fault));
  }

  void setBodyFile(String workload, String file) {
    Node submit = child(owner(workload), "submit").or(() -> child(top, "submit")).orElseThrow();
    ((MappingNode) submit)
        .getValue()
        .replaceAll(
            entry ->
                key(entry).equals("body") ? new NodeTuple(node("body-file"), node(file)) : entry);
  }

  String text() {
    return new Present(STYLE).emitToString(new Serialize(STYLE).serializeOne(top).iterator());
  }

  private Node owner(String workload) {
    return child(top, "workloads").flatMap(named -> child(named, workload)).orElse(top);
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
