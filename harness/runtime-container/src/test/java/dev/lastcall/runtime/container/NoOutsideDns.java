package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.CreateContainerCmd;
import java.util.List;
import org.testcontainers.core.CreateContainerCmdModifier;

/** The tests ask for names that must be unknown, and the engine would pass those on. */
public final class NoOutsideDns implements CreateContainerCmdModifier {
  @Override
  public CreateContainerCmd modify(CreateContainerCmd create) {
    create
        .getHostConfig()
        .withDns(DockerEngine.LOOPBACK)
        .withDnsOptions(List.of("timeout:1", "attempts:1"));
    return create;
  }
}
