package dev.lastcall.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The code blocks of "Test your own service", which has no other copy to drift from. */
record Guide(String scenario, String dependency, String plugin, String test) {
  static Guide read() throws IOException {
    String page = Files.readString(Path.of("../../docs/your-service.md"));
    List<String> xml = blocks(page, "xml", 2);
    return new Guide(
        blocks(page, "yaml", 1).get(0), xml.get(0), xml.get(1), blocks(page, "java", 1).get(0));
  }

  static List<String> blocks(String page, String language, int count) {
    List<String> blocks =
        Pattern.compile("(?ms)^```" + language + "\\R(.*?)^```")
            .matcher(page)
            .results()
            .map(block -> block.group(1))
            .toList();
    if (blocks.size() != count) {
      throw new AssertionError(
          "The guide has " + blocks.size() + " " + language + " blocks, and we run " + count);
    }
    return blocks;
  }
}
