package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.ComposeService.Mount;
import dev.lastcall.scenario.SetupException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;

/** Copies into a Compose service's container what Compose would mount from this machine. */
record ServiceFiles(ComposeService service, ContainerCalls container) {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  static boolean isFolder(Mount mount) {
    return mount instanceof Mount.Copy copy && Files.isDirectory(copy.from());
  }

  /** Call it before the start. */
  void put() {
    List<Mount> copied =
        service.mounts().stream()
            .filter(mount -> mount instanceof Mount.Copy || mount instanceof Mount.Text)
            .toList();
    for (Mount mount : copied) {
      if (isFolder(mount)) {
        send(mount.path(), tar -> addContent(tar, (Mount.Copy) mount));
      }
    }
    if (!copied.isEmpty()) {
      send(
          "/",
          tar -> {
            for (Mount mount : copied) {
              add(tar, mount);
            }
          });
    }
  }

  private interface Content {
    void writeTo(TarWriter tar) throws IOException;
  }

  private void send(String folder, Content content) {
    String purpose = "copy files into " + container.role();
    DockerEngine engine = container.engine();
    try (TarWriter tar = new TarWriter()) {
      content.writeTo(tar);
      var copy = engine.docker().copyArchiveToContainerCmd(container.id()).withRemotePath(folder);
      engine.call(
          purpose, PATIENCE, Executors.callable(copy.withTarInputStream(tar.finish())::exec, true));
    } catch (IOException e) {
      throw new SetupException("Cannot " + purpose + ": " + e, e);
    }
  }

  private static void add(TarWriter tar, Mount mount) throws IOException {
    String name = mount.path().substring(1);
    if (mount instanceof Mount.Copy copy) {
      tar.add(copy.from().toRealPath(), name, !copy.readOnly());
    } else {
      byte[] bytes = ((Mount.Text) mount).content().getBytes(UTF_8);
      TarArchiveEntry entry = new TarArchiveEntry(name);
      entry.setSize(bytes.length);
      tar.add(entry, new ByteArrayInputStream(bytes));
    }
  }

  private void addContent(TarWriter tar, Mount.Copy copy) throws IOException {
    addFolder(tar, copy, copy.from().toRealPath(), "");
  }

  private void addFolder(TarWriter tar, Mount.Copy copy, Path folder, String prefix)
      throws IOException {
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
      for (Path path : paths) {
        String name = prefix + path.getFileName();
        // Another mount hides it, as a volume at node_modules does.
        if (service.mounts().stream().noneMatch(it -> it.path().equals(copy.path() + "/" + name))) {
          tar.add(path, name, !copy.readOnly());
          if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            addFolder(tar, copy, path, name + "/");
          }
        }
      }
    }
  }
}
