package dev.lastcall.report.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Fills the HTML, XML and Markdown templates. Every value is made printable and then escaped. */
public final class Template {
  private static final Mustache.Compiler COMPILER =
      Mustache.compiler()
          .emptyStringIsFalse(true)
          .withFormatter(value -> Text.printable(value.toString()))
          .withLoader(name -> new StringReader(resource(name)));

  private static final Map<String, com.samskivert.mustache.Template> COMPILED =
      new ConcurrentHashMap<>();

  private Template() {}

  /** Writes a page from a template, whose names are the model's methods. */
  public static void write(Path file, String template, Object model) {
    Mustache.Escaper escaper = template.endsWith(".md") ? Markdown::inline : Escapers.HTML;
    var page =
        COMPILED.computeIfAbsent(
            template, name -> COMPILER.withEscaper(escaper).compile(resource(name)));
    Seal.write(
        file,
        out -> {
          Writer writer = new OutputStreamWriter(out, UTF_8);
          try {
            page.execute(model, writer);
          } catch (MustacheException e) {
            // A full disk is no fault of the template's.
            if (e.getCause() instanceof IOException cause) {
              throw cause;
            }
            throw e;
          }
          writer.flush();
        });
  }

  /** A text resource beside the templates, or at an absolute name. */
  public static String resource(String name) {
    String path = name.startsWith("/") ? name : "/dev/lastcall/report/" + name;
    try (InputStream in = requireNonNull(Template.class.getResourceAsStream(path), path)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
