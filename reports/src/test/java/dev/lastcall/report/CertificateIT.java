package dev.lastcall.report;

import static dev.lastcall.report.Certificates.BUILD;
import static dev.lastcall.report.Certificates.described;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.History;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

@Tag("examples")
class CertificateIT extends InBrowser {
  /** Each element that reaches past the screen or its card, or hides a part of its content. */
  private static final String CUT =
      """
      return [...document.querySelectorAll('body *')].filter(it => {
        const edge = it.parentElement.closest('.card, body').getBoundingClientRect().right;
        return it.getBoundingClientRect().right > Math.min(edge, innerWidth) + 0.5
            || (it.clientWidth > 0 && it.scrollWidth > it.clientWidth + 1);
      }).map(it => it.outerHTML.slice(0, 80))
      """;

  @Test
  void leadsWithTheConclusionAndEndsWithAPlaceToSign() {
    openClean();

    assertThat(browser.findElements(By.tagName("h2")))
        .extracting(WebElement::getText)
        .containsExactly(
            "What may be concluded",
            "What this does not prove",
            "What was tested",
            "Scenario story",
            "Sign-off");
    assertThat(text("#conclusion")).contains("completed 2", "A run completed only 1 task");
    assertThat(text(".build")).contains(Certificates.ID, "abc1234");
    assertThat(text(".done"))
        .containsSubsequence("burst of 3", "latency", "was moved", "WORKERS=4", "expect.drain");
  }

  @Test
  void nothingIsCutOnAPhone() {
    resize(390);
    openClean();

    assertThat((List<?>) browser.executeScript(CUT)).isEmpty();
    assertThat(browser.findElement(By.className("gauge")).getRect().getWidth()).isGreaterThan(40);

    // The widest figures that a long run gives.
    browser.executeScript(
        """
        document.querySelectorAll('.runs td.number').forEach(it => it.textContent = '119.99 s');
        document.querySelector('.runs td.number').textContent = '999999 of 1000000';
        document.querySelectorAll('.counts td.number').forEach(it => it.textContent = '100000000');
        """);
    assertThat((List<?>) browser.executeScript(CUT)).isEmpty();
  }

  @Test
  void hostileTextStaysTextAndFitsAPhone() {
    resize(390);
    browser.get(Certificates.write(folder, Stories.hostile()).toUri().toString());

    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    for (String part : List.of("h1", "#conclusion", ".build", ".done", ".unchecked")) {
      assertThat(text(part)).as(part).contains("</script><img src=x");
    }
    assertThat((List<?>) browser.executeScript(CUT)).isEmpty();
  }

  @Test
  void eachGaugeIsPrintedWithoutBackgrounds() throws IOException {
    openClean();
    // No other part of the page has this color, which a PDF gives as "1 0 1".
    browser.executeScript(
        "document.querySelectorAll('.gauge').forEach(it => it.style.setProperty('--blue',"
            + " '#f0f'))");

    Object pdf =
        browser.executeCdpCommand("Page.printToPDF", Map.of("printBackground", false)).get("data");

    // The runs took 11% and 50% of their grace.
    List<Double> widths =
        Pattern.compile("(?s)1 0 1 rg.*?[\\d.]+ [\\d.]+ ([\\d.]+) [\\d.]+ re\\nf")
            .matcher(drawing(Base64.getDecoder().decode((String) pdf)))
            .results()
            .map(found -> Double.valueOf(found.group(1)))
            .toList();
    assertThat(widths).hasSize(2);
    assertThat(widths.get(1) / widths.get(0)).isBetween(4.0, 5.0);
  }

  /** The drawing commands of all pages. */
  private static String drawing(byte[] pdf) throws IOException {
    StringBuilder all = new StringBuilder();
    Matcher stream =
        Pattern.compile("<</Filter /FlateDecode\\s+/Length (\\d+)>> stream\\n")
            .matcher(new String(pdf, ISO_8859_1));
    while (stream.find()) {
      var packed = new ByteArrayInputStream(pdf, stream.end(), Integer.parseInt(stream.group(1)));
      all.append(new String(new InflaterInputStream(packed).readAllBytes(), ISO_8859_1));
    }
    return all.toString();
  }

  private void openClean() {
    History quick = described(Stories.clean().history(), BUILD);
    History slow = described(Stories.clean().exit(7000, 143).endsAt(7300).history(), BUILD);
    browser.get(Certificates.issue(folder, quick, slow).toUri().toString());
  }
}
