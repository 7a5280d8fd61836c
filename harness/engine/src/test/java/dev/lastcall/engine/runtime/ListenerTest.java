package dev.lastcall.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ListenerTest {
  @Test
  void tellsListenersOnLoopbackFromOthers() {
    String tables =
        """
          sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
           0: 0100007F:1F90 00000000:0000 0A 00000000:00000000 00:00000000 00000000     0        0 11 1
           1: 00000000:0050 00000000:0000 0A 00000000:00000000 00:00000000 00000000     0        0 12 1
           2: 0100007F:1F90 0100007F:9C40 01 00000000:00000000 00:00000000 00000000     0        0 13 1
           0: 0000000000000000FFFF00000100007F:0051 0:0000 0A 0:0 00:0 00000000     0        0 14 1
        cat: /proc/net/tcp6: No such file or directory
        """;

    assertThat(Listener.parse(tables))
        .containsExactly(
            new Listener(8080, true, "11"),
            new Listener(80, false, "12"),
            new Listener(81, true, "14"));
  }
}
