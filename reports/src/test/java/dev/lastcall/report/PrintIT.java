package dev.lastcall.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Prints to a PDF on A4 with no backgrounds, as a browser does by default, and reads that. */
@Tag("examples")
class PrintIT extends InBrowser {
  private static final double A4_INCHES = 8.27;
  private static final float POINTS_TO_THE_MARGIN = 562;
  private static final int PIXELS_IN_A_ROW = 590;
  private static final int BLUE = 0xff0b66c3;

  /** Reads only the text that ends inside the right margin. The charts' labels are text too. */
  private static final class Paper extends PDFTextStripper {
    @Override
    protected void processTextPosition(TextPosition letter) {
      if (letter.getEndX() < POINTS_TO_THE_MARGIN) {
        super.processTextPosition(letter);
      }
    }
  }

  @Test
  void everyChartAndLogLineIsOnThePaperAndTheScreenIsAsItWas() throws IOException {
    List<String> log = IntStream.range(100, 200).mapToObj(n -> "line-" + n).toList();
    Files.write(folder.resolve("target.log"), log.stream().map(line -> "+2.500 " + line).toList());
    open(Stories.flood(1000, 10));
    List<?> before = pictures();

    try (PDDocument pdf = print()) {
      String paper = new Paper().getText(pdf);
      assertThat(paper)
          .contains(log)
          .contains("exit 143 at 0.2 s", "and 95 more", "0.200 s")
          .doesNotContain("Whole run", "Show more");
      assertThat(paper.lines().filter(line -> line.startsWith("0 s 0.05 s")))
          .as("the time axes")
          .hasSize(before.size())
          .allMatch(axis -> axis.endsWith("0.4 s"));
    }
    assertThat(pictures()).isEqualTo(before);
    assertThat(text("main")).doesNotContain("0.200 s");
  }

  @Test
  void barsKeepTheirColourAndADarkScreenPrintsAsALightOne() throws IOException {
    open(Stories.clean().history());
    List<Integer> light = pixels();
    darken();
    open(Stories.clean().history());

    assertThat(pixels().equals(light)).as("the same on paper").isTrue();
    // The drain's bar is the only blue that is wide and high at once. A chart's line is thin.
    assertThat(
            IntStream.range(0, light.size() - 6 * PIXELS_IN_A_ROW - 6)
                .anyMatch(
                    at ->
                        IntStream.of(
                                0,
                                6,
                                6 * PIXELS_IN_A_ROW,
                                6 * PIXELS_IN_A_ROW + 6,
                                3 * PIXELS_IN_A_ROW + 3)
                            .allMatch(offset -> light.get(at + offset) == BLUE)))
        .as("the bar is filled")
        .isTrue();
  }

  private static List<Integer> pixels() throws IOException {
    List<Integer> pixels = new ArrayList<>();
    try (PDDocument pdf = print()) {
      for (int number = 0; number < pdf.getNumberOfPages(); number++) {
        BufferedImage page = new PDFRenderer(pdf).renderImage(number);
        IntStream.of(page.getRGB(0, 0, PIXELS_IN_A_ROW, page.getHeight(), null, 0, PIXELS_IN_A_ROW))
            .forEach(pixels::add);
      }
    }
    return pixels;
  }

  private static PDDocument print() throws IOException {
    Map<String, Object> pdf =
        browser.executeCdpCommand(
            "Page.printToPDF", Map.of("paperWidth", A4_INCHES, "paperHeight", 11.69));
    return Loader.loadPDF(Base64.getDecoder().decode((String) pdf.get("data")));
  }
}
