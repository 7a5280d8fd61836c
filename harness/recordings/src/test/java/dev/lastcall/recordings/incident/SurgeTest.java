package dev.lastcall.recordings.incident;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SurgeTest {
  @Test
  void findsASurgeThatFillsMostOfTheRecording() {
    double[] rates =
        IntStream.range(0, 100).mapToDouble(second -> second < 15 ? 10 : 100).toArray();
    assertThat(Surge.find(rates)).contains(new Surge(15, 100, 10, 100));
  }
}
