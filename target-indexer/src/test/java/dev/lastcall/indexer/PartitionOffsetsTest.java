package dev.lastcall.indexer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PartitionOffsetsTest {
  private final PartitionOffsets offsets = new PartitionOffsets();

  @Test
  void aCommitNeverPassesAnUnfinishedRecord() {
    LongStream.of(5, 6, 7).forEach(offsets::taken);

    offsets.finished(7);
    assertThat(offsets.committable()).isEqualTo(5);
    offsets.finished(5);
    assertThat(offsets.committable()).isEqualTo(6);
    assertThat(offsets.isBusy()).isTrue();
  }

  @Test
  void aGapInACompactedTopicHoldsNothingUp() {
    LongStream.of(5, 9).forEach(offsets::taken);
    LongStream.of(9, 5).forEach(offsets::finished);

    assertThat(offsets.committable()).isEqualTo(10);
    assertThat(offsets.isBusy()).isFalse();
  }
}
