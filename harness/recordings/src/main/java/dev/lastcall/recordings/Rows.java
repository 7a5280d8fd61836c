package dev.lastcall.recordings;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A table's rows that are not blank, under whichever separator the file uses. */
record Rows(Path file, char separator) {

  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setIgnoreSurroundingSpaces(true).setTrailingData(true).get();

  /** A row, and the line on which it ends. */
  record Row(long line, List<String> cells) {
    String cell(int column) {
      return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    /** Whether it could be a title or a header. */
    boolean wordsOnly() {
      return cells.stream().noneMatch(Rows::isData);
    }
  }

  static Rows of(Path file, List<String> head) {
    Matcher declared = Pattern.compile("\"?sep=([,;\t|])\"?\\s*").matcher(head.get(0));
    if (declared.matches()) {
      return new Rows(file, declared.group(1).charAt(0));
    }
    // The comma comes last, since the other kinds of file may hold decimal commas.
    for (char separator : new char[] {'\t', ';', '|'}) {
      List<String> data =
          head.stream().filter(line -> splits(line, separator) || splits(line, ',')).toList();
      if (data.stream().filter(line -> splits(line, separator)).count() * 2 > data.size()) {
        return new Rows(file, separator);
      }
    }
    boolean oneColumn =
        head.size() > 1
            && !head.get(0).contains(",")
            && head.stream().skip(1).allMatch(Rows::isData);
    return new Rows(file, oneColumn ? ';' : ',');
  }

  /** Visits rows until the visitor returns false. */
  void visit(Predicate<Row> visitor) throws IOException {
    try (BoundedReader text = BoundedReader.open(file);
        CSVParser parser = parser(text, separator)) {
      for (CSVRecord record : parser) {
        text.endOfRecord();
        List<String> cells =
            record.stream().map(cell -> cell.replace('\u00a0', ' ').strip()).toList();
        Row row = new Row(parser.getCurrentLineNumber(), cells);
        if (row.filled() > 0 && !visitor.test(row)) {
          return;
        }
      }
    }
  }

  List<Row> first(int count) throws IOException {
    List<Row> rows = new ArrayList<>();
    visit(row -> rows.add(row) && rows.size() < count);
    return rows;
  }

  String text(Row row) {
    return String.join(String.valueOf(separator), row.cells());
  }

  private static boolean isData(String cell) {
    return Timestamp.parse(cell) != null || CellNumber.isNumber(cell);
  }

  private static boolean splits(String line, char separator) {
    if (line.indexOf(separator) < 0) {
      return false;
    }
    try (CSVParser parser = parser(new StringReader(line), separator)) {
      CSVRecord cells = parser.iterator().next();
      return cells.size() > 1 && cells.stream().anyMatch(Rows::isData);
    } catch (IOException | UncheckedIOException | NoSuchElementException e) {
      return false;
    }
  }

  private static CSVParser parser(Reader text, char separator) throws IOException {
    return FORMAT.builder().setDelimiter(separator).get().parse(text);
  }
}
