package dev.lastcall.engine.dependency.image;

import dev.lastcall.engine.runtime.ServerSpec;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.utility.DockerImageName;

/** Any image, which is ready when its port is open. Each run starts its own. */
public record ImageSpec(ImageKind.Image dependency) implements ServerSpec {

  @Override
  public String name() {
    return "image";
  }

  @Override
  public int port() {
    return dependency.port();
  }

  @Override
  public String image() {
    return dependency.name();
  }

  @Override
  public String defaultImage() {
    return image();
  }

  @Override
  public boolean staysWarm() {
    return false;
  }

  @Override
  public GenericContainer<?> container(DockerImageName image, String password) {
    return new GenericContainer<>(image)
        .withEnv(dependency.env())
        .withCommand(dependency.args().toArray(String[]::new))
        .waitingFor(new WaitAllStrategy());
  }
}
