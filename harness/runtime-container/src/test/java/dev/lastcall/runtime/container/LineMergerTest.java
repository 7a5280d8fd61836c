package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class LineMergerTest {
  @Test
  void oneOutputNeverCutsIntoALineOfTheOther() {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    LineMerger lines = new LineMerger(log);

    lines.accept(new Frame(StreamType.STDOUT, "one\ndone k3".getBytes(UTF_8)));
    lines.accept(new Frame(StreamType.STDERR, "warning\n".getBytes(UTF_8)));
    lines.accept(new Frame(StreamType.STDOUT, "f9-1\nlast".getBytes(UTF_8)));
    lines.finish();
    assertThat(log.toString(UTF_8)).isEqualTo("one\nwarning\ndone k3f9-1\nlast");
  }
}
