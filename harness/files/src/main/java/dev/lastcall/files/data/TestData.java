package dev.lastcall.files.data;

import static java.util.Objects.requireNonNull;

import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file. Its header is the first row that names every column that is used, which
 * also tells its separator.
 */
public final class TestData {
  private final Path file;
  private final List<Row> rows;
  private final Map<String, Integer> places = new HashMap<>();

  /** A row, and the line on which it ends. */
  public record Row(long line, List<String> cells) {}

  /** The file under one separator, from its header on, as far as it could be read. */
  private record Reading(List<Row> rows, long named, @Nullable String broken) {
    int width() {
      return rows.isEmpty() ? 0 : rows.get(0).cells.size();
    }

    boolean whole() {
      return broken == null && rows.stream().allMatch(row -> row.cells.size() <= width());
    }
  }

  /** Reads the file, and refuses it unless each row has each of these columns. */
  TestData(Path file, Collection<String> columns) {
    this.file = file;
    String text = SourceFile.read(file).text();
    Reading best =
        Stream.of(',', ';', '\t', '|')
            .map(separator -> read(text, separator, columns))
            .max(
                Comparator.comparingLong(Reading::named)
                    .thenComparingLong(
                        it -> it.rows.stream().limit(1).mapToLong(TestData::filled).sum())
                    .thenComparing(Reading::whole))
            .orElseThrow();
    if (best.broken != null) {
      throw new SetupException(file + ": a quote is out of place: " + best.broken);
    }
    if (best.rows.isEmpty()) {
      throw new SetupException(file + " is empty. It needs a header and a row.");
    }
    Row header = best.rows.get(0);
    columns.forEach(column -> places.put(column, place(header, column, best.named > 0)));
    // Files that were joined repeat their header.
    rows = best.rows.stream().filter(row -> !row.cells.equals(header.cells)).toList();
    if (rows.isEmpty()) {
      throw new SetupException(file + " has no row below its header.");
    }
    rows.forEach(row -> requireFit(row, header));
  }

  /** A workload's test data, if it uses a column of any. */
  public static Optional<TestData> of(Workload workload) {
    Set<String> columns = workload.columns();
    return Optional.ofNullable(workload.submit().data())
        .filter(file -> !columns.isEmpty())
        .map(file -> new TestData(file, columns));
  }

  public Path file() {
    return file;
  }

  public List<Row> rows() {
    return rows;
  }

  public String cell(Row row, String column) {
    return row.cells.get(requireNonNull(places.get(column), column));
  }

  /** A problem in a row. No cell is shown, since any may be a secret. */
  public SetupException problem(Row row, String problem) {
    return new SetupException(file + ":" + row.line + ": " + problem);
  }

  /** A row that names no column may be data, and so is not shown. */
  private int place(Row header, String column, boolean isHeader) {
    int[] found = places(header, column);
    if (found.length == 0) {
      throw problem(
          header,
          "the header has no column "
              + Spelling.quote(column)
              + ". "
              + Spelling.nearest(column, header.cells)
                  .map(near -> "Did you mean " + Spelling.quote(near) + "?")
                  .orElse(
                      isHeader
                          ? Spelling.advice(column, header.cells)
                          : "The first row must name the columns."));
    }
    if (found.length > 1) {
      throw problem(header, "two columns are named " + Spelling.quote(column) + ".");
    }
    return found[0];
  }

  private void requireFit(Row row, Row header) {
    int width = header.cells.size();
    if (row.cells.stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
      throw problem(row, "has more cells than the header. Quote a cell that holds the separator.");
    }
    places.forEach(
        (column, place) -> {
          if (place >= row.cells.size()) {
            throw problem(row, "ends before the column " + Spelling.quote(column) + ".");
          }
        });
  }

  private static Reading read(String text, char separator, Collection<String> columns) {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(true).get();
    List<Row> rows = new ArrayList<>();
    long most = 0;
    String broken = null;
    try (CSVParser parser = format.parse(new StringReader(text))) {
      for (CSVRecord record : parser) {
        Row row = new Row(parser.getCurrentLineNumber(), record.toList());
        long named =
            most == columns.size()
                ? most
                : columns.stream().filter(column -> places(row, column).length > 0).count();
        if (named > most) {
          most = named;
          rows.clear();
        }
        if (filled(row) > 0) {
          rows.add(row);
        }
      }
    } catch (IOException | UncheckedIOException e) {
      broken = requireNonNull(e.getCause() == null ? e : e.getCause()).getMessage();
    }
    return new Reading(rows, most, broken);
  }

  private static long filled(Row row) {
    return row.cells.stream().filter(cell -> !cell.isBlank()).count();
  }

  private static int[] places(Row row, String column) {
    return IntStream.range(0, row.cells.size())
        .filter(i -> row.cells.get(i).replace('\u00a0', ' ').strip().equalsIgnoreCase(column))
        .toArray();
  }
}
