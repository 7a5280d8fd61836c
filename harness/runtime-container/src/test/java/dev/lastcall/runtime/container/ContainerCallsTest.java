package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Ports;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerCallsTest {
  @ParameterizedTest
  @CsvSource({",0", "'',0", "0,0", "32768,32768"})
  void aPortThatIsReportedEmptyOrAsZeroIsNotPublishedYet(String reported, int port) {
    Ports ports = new Ports(ExposedPort.tcp(80), new Ports.Binding("127.0.0.1", reported));

    assertThat(ContainerCalls.hostPort(ports, 80)).isEqualTo(port);
    assertThat(ContainerCalls.hostPort(ports, 81)).isZero();
  }
}
