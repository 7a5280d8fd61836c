package dev.lastcall.recordings;

import java.io.IOException;

/** A table with one row for each request. */
final class EventTable {
  private EventTable() {}

  static void read(Table table, FileScan scan) throws IOException {
    int path = table.layout().named("(.*[ _.-])?(path|url|uri|uri-stem|route|endpoint)|request");
    int method = table.layout().named("(.*[ _.-])?(method|verb)");
    if (path < 0 && scan.options.has("path")) {
      throw new BadRecording(
          "it has no column called path, url, uri, route, endpoint or request to filter by");
    }
    table.forEach(
        row -> {
          long time = scan.times.read(table.time().text(row));
          if (time == Times.NONE) {
            scan.unreadable.add("line " + row.line(), table.rows().text(row));
          } else {
            scan.request(time, (row.cell(method) + " " + row.cell(path)).strip());
          }
        });
  }
}
