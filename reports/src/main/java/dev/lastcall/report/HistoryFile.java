package dev.lastcall.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lastcall.history.History;
import dev.lastcall.report.saved.HistoryReader;
import dev.lastcall.report.saved.HistoryWriter;
import dev.lastcall.report.write.Text;
import dev.lastcall.report.write.WholeFile;
import dev.lastcall.scenario.SetupException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** A run's saved history: gzipped JSON, whose checksum and length show any damage. */
public final class HistoryFile {
  /** The file's name in a run folder. */
  public static final String NAME = "history.json.gz";

  private static final int BUFFER = 1 << 16;

  private HistoryFile() {}

  /** Saves the history whole, or leaves the folder as it was. */
  public static void write(Path runFolder, History history) {
    WholeFile.write(
        runFolder.resolve(NAME),
        out -> {
          // An ObjectMapper's generator would flush after every value.
          try (JsonGenerator json =
              new JsonFactory().createGenerator(new GZIPOutputStream(out, BUFFER))) {
            new HistoryWriter(json).write(history);
          }
        });
  }

  /**
   * Reads the whole history.
   *
   * @throws SetupException if it is missing, truncated, damaged or of a newer format
   */
  public static History read(Path runFolder) {
    Path file = runFolder.resolve(NAME);
    if (!Files.isRegularFile(file)) {
      throw new SetupException(
          runFolder + " holds no " + NAME + ". Name a run's own folder, the one with target.log.");
    }
    try (InputStream in = Files.newInputStream(file);
        JsonParser json = new ObjectMapper().createParser(new GZIPInputStream(in, BUFFER))) {
      return HistoryReader.read(json);
    } catch (SetupException e) {
      throw refusal(file, String.valueOf(e.getMessage()), e);
    } catch (EOFException e) {
      throw refusal(file, "it is truncated. Copy it again, or repeat the run.", e);
    } catch (JsonProcessingException e) {
      throw refusal(file, "it is damaged (" + e.getOriginalMessage() + ").", e);
    } catch (ZipException e) {
      throw refusal(file, "it is damaged (" + e.getMessage() + ").", e);
    } catch (IOException e) {
      throw refusal(file, e.toString(), e);
    }
  }

  private static SetupException refusal(Path file, String why, Exception cause) {
    return new SetupException("Cannot read " + file + ": " + Text.line(why), cause);
  }
}
