package dev.lastcall.engine.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.probe.subjects.Http2Tasks;
import dev.lastcall.history.Job;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("examples")
class Http2IT {
  @Test
  void readsIdsInTomcatJettyAndNetty(@TempDir Path tools) throws Exception {
    String classPath = System.getProperty("java.class.path");
    Watched seen = Jvm.CURRENT.run(tools, classPath, Http2Tasks.class.getName(), tools.toString());

    assertThat(seen.evidence().gap()).isNull();
    assertThat(seen.evidence().received().stream()).containsExactly(10, 11, 20, 21, 30, 31);
    assertThat(seen.jobs("tomcat-")).extracting(Job::task).containsExactly(10, -1, 11);
    assertThat(seen.jobs("jetty-")).extracting(Job::task).containsExactly(20, -1, 21);
    assertThat(seen.jobs("vertx-")).extracting(Job::task).containsExactly(30, -1, 31);
  }
}
