package dev.lastcall.rabbitmq;

import static dev.lastcall.rabbitmq.BrokerBench.JOBS;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.rabbitmq.client.Channel;
import dev.lastcall.engine.runtime.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a bench. */
@Tag("examples")
abstract class OnBroker {
  BrokerBench mq;
  @TempDir Path folder;

  @BeforeEach
  void openBench() throws IOException {
    // The script that builds the stand-ins leaves RabbitMQ out where it cannot install it.
    assumeTrue(
        Settings.get("image.rabbitmq").isPresent()
            || !Settings.get("pull").equals(Optional.of("never")),
        "There is no image of RabbitMQ, and pulling is off");
    mq = new BrokerBench(folder);
  }

  @AfterEach
  void closeBench() throws Exception {
    if (mq != null) {
      mq.close();
    }
  }

  /** Starts a run whose target has declared the queue "jobs" with these arguments. */
  Channel withJobs(Map<String, Object> arguments) throws Exception {
    mq.start(List.of());
    Channel target = mq.target();
    target.queueDeclare("jobs", true, false, false, arguments);
    mq.open(JOBS);
    return target;
  }
}
