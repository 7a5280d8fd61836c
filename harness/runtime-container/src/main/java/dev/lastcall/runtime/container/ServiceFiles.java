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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;

/** Copies into a Compose service's container what Compose would mount from this machine. */
record ServiceFiles(ComposeService service, ContainerCalls container) {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  /** A copied folder gets a volume too, since a mount hides what the image has there. */
  static boolean isVolume(Mount mount) {
    return mount instanceof Mount.Fresh
        || (mount instanceof Mount.Copy copy && Files.isDirectory(copy.from()));
  }

  /**
   * Call it before the start. Podman copies into no volume but the one that it is sent to, and
   * gives a volume the mode of the folder beneath it. So the mounts go from the outside in, before
   * any content.
   */
  void put() {
    List<Mount> volumes = service.mounts().stream().filter(ServiceFiles::isVolume).toList();
    Map<String, List<Mount>> byHolder =
        service.mounts().stream()
            .filter(mount -> mount instanceof Mount.Copy || mount instanceof Mount.Text)
            .collect(
                Collectors.groupingBy(
                    it -> holder(it, volumes), TreeMap::new, Collectors.toList()));
    byHolder.forEach(
        (holder, mounts) ->
            send(
                holder,
                tar -> {
                  for (Mount mount : mounts) {
                    add(tar, mount, mount.path().substring(holder.length()));
                  }
                }));
    for (Mount volume : volumes) {
      if (volume instanceof Mount.Copy folder) {
        send(folder.path(), tar -> addContent(tar, folder));
      }
    }
  }

  /** The innermost volume that a mount lies in, or else the root, with a slash at its end. */
  private static String holder(Mount mount, List<Mount> volumes) {
    return volumes.stream()
        .map(volume -> volume.path() + "/")
        .filter(mount.path()::startsWith)
        .max(Comparator.comparingInt(String::length))
        .orElse("/");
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

  private static void add(TarWriter tar, Mount mount, String name) throws IOException {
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
