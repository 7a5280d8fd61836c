package dev.lastcall.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.lastcall.report.write.Seal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Tells from a file's content whether Lastcall wrote it. Version 0.1.0 sealed nothing. */
final class Authorship {
  private static final JsonFactory JSON = new JsonFactory();
  private static final int LARGEST = 64 << 20;
  private static final Pattern LOG_LINE = Pattern.compile("[+-]\\d++\\.\\d{3} ");
  private static final String UNSEALED_PAGE =
      """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
      style-src 'unsafe-inline'; script-src 'unsafe-inline'">
      <link rel="icon" href="data:,">
      <style>
      :root {
        color-scheme: light dark;
        --page: #f6f7f9;\
      """;
  private static final Pattern UNSEALED_SUMMARY =
      Pattern.compile(
          "(?d)## (PASS|FAIL|INCONCLUSIVE|NO REPORT): (\\d+ of \\d+ runs? passed\\n\\n"
              + "(?:(?:- \\*\\*|  - ).*+\\n"
              + ")*+|.*+\\n\\n"
              + "Ran .* runtime\\.\\n\\n"
              + "(?s:.*)\\n"
              + "To repeat the run:\\n\\n"
              + "`++text\\n"
              + "(?s:.*)\\n"
              + "`++\\n"
              + ")");
  private static final Pattern UNSEALED_XML =
      Pattern.compile(
          "(?s)<\\?xml [^>]*+>\n<testsuite name=(\"[^\"]*+\") tests=.*"
              + "<testcase classname=\\1 name=\"(no-lost-tasks|run-valid|run)\" .*</testsuite>\n");

  /** False also for a link, a folder and a file that cannot be read. */
  static boolean isLastcalls(Path file) {
    try {
      return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && looksWritten(file);
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static boolean looksWritten(Path file) throws IOException {
    return switch (String.valueOf(file.getFileName())) {
      case HistoryFile.NAME -> hasFields(file, "format", "plan", "provenance");
      case "report.json" -> hasFields(file, "format", "scenario", "verdict", "lostIds");
      case "certificate.json" -> hasFields(file, "format", "issued", "smallestMargin", "scenarios");
      case "shard.json" -> hasFields(file, "format", "shard", "shards", "runs", "scenarios");
      case "target.log" -> Files.size(file) <= LARGEST && isLog(text(file));
      case "summary.md" -> isSealedOr(file, UNSEALED_SUMMARY.asMatchPredicate());
      case "junit.xml" -> isSealedOr(file, UNSEALED_XML.asMatchPredicate());
      default -> isSealedOr(file, text -> text.startsWith(UNSEALED_PAGE));
    };
  }

  private static boolean isSealedOr(Path file, Predicate<String> unsealed) throws IOException {
    if (Seal.isIntact(file)) {
      return true;
    }
    String text = Files.size(file) <= LARGEST ? text(file) : "";
    return !text.contains(Seal.START) && unsealed.test(text);
  }

  /** A full disk may have cut the last line anywhere, even in its time. */
  private static boolean isLog(String text) {
    List<String> lines = List.of(text.split("\n", -1));
    String unended = lines.get(lines.size() - 1);
    return lines.subList(0, lines.size() - 1).stream()
            .allMatch(line -> LOG_LINE.matcher(line).lookingAt())
        && (unended.isEmpty() || (lines.size() > 1 && unended.matches("(?s)[+-].*")));
  }

  /** Reads no further than it must, so a history that has lost its end is still known. */
  private static boolean hasFields(Path file, String... names) throws IOException {
    Set<String> missing = new HashSet<>(List.of(names));
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.endsWith(HistoryFile.NAME) ? new GZIPInputStream(raw) : raw;
        JsonParser json = JSON.createParser(in)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        if (missing.remove(json.currentName()) && missing.isEmpty()) {
          return true;
        }
        json.nextToken();
        json.skipChildren();
      }
      return false;
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), ISO_8859_1);
  }
}
