package dev.lastcall.engine.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

class ProbeAgentTest {
  @Test
  void keepsTheTargetsOwnOptions() {
    assertThat(ProbeAgent.javaToolOptions("/tools", "-Xmx64m -Dname=\"a b\""))
        .isEqualTo("-javaagent:/tools/lastcall-probe.jar=/tools -Xmx64m -Dname=\"a b\"");
    assertThat(ProbeAgent.javaToolOptions("/tools", null)).endsWith("=/tools");
  }

  @Test
  void putsOnlyItsOwnPackageOnTheClassPath() throws IOException {
    assertThat(entries().keySet())
        .filteredOn(name -> !name.startsWith("dev/lastcall/probe/"))
        .containsExactly("META-INF/MANIFEST.MF");
  }

  @Test
  void hasAnEntryThatJava8CanLoad() throws IOException {
    assertThat(entries().get("dev/lastcall/probe/Premain.class")[7]).isEqualTo((byte) 52);
  }

  private static Map<String, byte[]> entries() throws IOException {
    Map<String, byte[]> entries = new HashMap<>();
    byte[] jar = ProbeAgent.files().get("lastcall-probe.jar");
    try (var in = new ZipInputStream(new ByteArrayInputStream(jar))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        if (!entry.isDirectory()) {
          entries.put(entry.getName(), in.readAllBytes());
        }
      }
    }
    return entries;
  }
}
