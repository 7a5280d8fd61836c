package dev.lastcall.report.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.file.Path;

/** Relative addresses between pages. */
public final class Links {
  private Links() {}

  /** A path as pages and JSON spell it on every system. */
  public static String relative(Path from, Path to) {
    Path path = from.toAbsolutePath().normalize().relativize(to.toAbsolutePath().normalize());
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  /** The address of the page in a run folder. No folder's name can make it a script or a host. */
  public static String toReport(String folder) {
    return "./"
        + URLEncoder.encode(folder, UTF_8).replace("+", "%20").replace("%2F", "/")
        + "/report.html";
  }
}
