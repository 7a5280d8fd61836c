package dev.lastcall.cli.init;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a service is started.
 *
 * @param source what states it, in words for a comment
 * @param parts its jars, or a folder that holds them
 * @param project the folder that it is built in
 * @param ports those that are declared for its container
 * @param neighbours the hosts that the run starts along with it
 */
record Deployment(
    Kind kind,
    String source,
    List<Path> parts,
    Path project,
    Map<String, String> env,
    List<String> command,
    List<Integer> ports,
    boolean statesReadiness,
    Set<String> neighbours) {

  enum Kind {
    JAR,
    IMAGE,
    COMPOSE,
    POD
  }

  /** A dependency with a Compose service's name would be started in its place. */
  String freeName(String wanted) {
    return starts(wanted) ? freeName("own-" + wanted) : wanted;
  }

  boolean starts(String host) {
    return neighbours.contains(host);
  }
}
