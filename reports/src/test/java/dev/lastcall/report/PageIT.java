package dev.lastcall.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.lastcall.history.History;
import dev.lastcall.history.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

class PageIT {
  private static ChromeDriver browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    browser = Chromium.start();
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void theConsoleIsEmptyAndNothingWasFetched() {
    assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
    browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of()));
  }

  @Test
  void explainsALossAndZooms() {
    open(Stories.lossy().history());
    assertThat(text("h1")).isEqualTo("FAIL story");
    assertThat(text(".problem")).contains("no-lost-tasks: 2 of 4", "shutdownNow()", "Fix:");
    assertThat(text(".events"))
        .containsSubsequence(
            "db: latency 40 ms",
            "SIGTERM",
            "shutdown()",
            "shutdownNow()",
            "pool terminated",
            "exit 143",
            "grace ends at 12 s");
    assertThat(text(".lost tr"))
        .containsSubsequence(
            "t-3", "sent 1.600 s", "accepted with 202", "by shutdownNow() 3.010 s");
    assertThat(text("#budget")).contains("drain 1 s", "margin 8.9 s");

    String whole = text("#view");
    List<?> before = pictures();
    new Actions(browser)
        .moveToElement(find(".u-over"))
        .clickAndHold()
        .moveByOffset(200, 0)
        .release()
        .perform();
    assertThat(text("#view")).matches("1\\.6\\d* s to 2\\.\\d+ s");
    await().untilAsserted(() -> assertThat(pictures()).hasSize(5).noneMatch(before::contains));
    find("#shutdown").click();
    assertThat(text("#view")).isEqualTo("1.89 s to 3.21 s");
    find("#whole").click();
    assertThat(text("#view")).isEqualTo(whole);
  }

  @Test
  void hostileTextStaysTextOnANarrowDarkScreen() throws IOException {
    Files.writeString(folder.resolve("target.log"), "+2.600 <img src=x>\u001b[31m\n");
    open(Stories.hostile());
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    assertThat(browser.getTitle()).startsWith("FAIL: </script><img");
    for (String part :
        List.of("h1", ".events", ".lost th", "#stuck + section pre", "section.pool", "#repeat")) {
      assertThat(text(part))
          .as(part)
          .contains("</script><img src=x", "&amp;{{x}}", "\\u001b[2J\\u0000");
    }
    assertThat(text(".log")).contains("<img src=x>\\u001b[31m");
    assertThat(text(".chart-head")).contains("recorded");

    String light = find("body").getCssValue("background-color");
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 360, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    assertThat(find("body").getCssValue("background-color")).isNotEqualTo(light);
    await()
        .untilAsserted(
            () ->
                assertThat(
                        (Long) browser.executeScript("return document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(360));
  }

  @Test
  void drawsALaneForEachReplicaOnTheChartsAxisAndFitsAPhone() {
    open(Stories.rollout().history());
    List<WebElement> lanes = browser.findElements(By.className("lane"));
    assertThat(lanes).hasSize(4);
    assertThat(lanes.get(1).getText()).contains("replica 2 (old) 2 accepted", "2 lost", "✕");
    assertThat(lanes.get(2).findElements(By.className("phase")))
        .extracting(phase -> phase.getDomAttribute("title"))
        .containsExactly(
            "starting from 1 s to 2 s",
            "serving from 2 s to 9 s",
            "preStop from 9 s to 9.4 s",
            "stopping from 9.4 s to 9.6 s");
    assertThat(text(".events"))
        .contains("rollout begins", "rollout ends")
        .doesNotContain("replica");
    assertThat(text(".lost tr"))
        .containsSubsequence("dealt to replica 2 (old)", "still running at the end 9.005 s");
    assertThat(browser.findElements(By.cssSelector(".key .phase")))
        .extracting(
            it ->
                (it.getCssValue("background") + it.getCssValue("border-style"))
                    .replaceAll("(rgba?|color)\\(.*?\\)", ""))
        .hasSize(4)
        .doesNotHaveDuplicates();

    int before = find(".track .stopping").getRect().getWidth();
    find("#shutdown").click();
    assertThat(find(".track .stopping").getRect().getWidth()).isGreaterThan(before);
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    await()
        .ignoreException(StaleElementReferenceException.class)
        .untilAsserted(
            () -> {
              Rectangle track = find(".track").getRect();
              Rectangle plot = find(".u-over").getRect();
              assertThat(track.getX()).isCloseTo(plot.getX(), within(1));
              assertThat(track.getWidth()).isCloseTo(plot.getWidth(), within(1));
              assertThat(
                      (Long) browser.executeScript("return document.documentElement.scrollWidth"))
                  .isLessThanOrEqualTo(390);
            });
  }

  @Test
  void aLargeRunMakesASmallDocumentThatStillFindsEachLostTask() {
    open(Stories.flood(100_000, 10));
    assertThat(folder.resolve("report.html").toFile().length()).isLessThan(1_000_000);
    assertThat((Long) browser.executeScript("return document.querySelectorAll('*').length"))
        .isLessThan(1500);
    find(".lost input").sendKeys("t-99990");
    assertThat(text(".lost tbody")).startsWith("t-99990 sent 9.999 s");
  }

  @Test
  void aRunThatWasCutShortBeforeItsFirstTaskStillHasAPage() {
    open(new Story().probeGap("it never started").cutShort("Ctrl-C").endsAt(0).history());
    assertThat(text("h1")).startsWith("INCONCLUSIVE");
    assertThat(text(".problem")).contains("Ctrl-C");
    assertThat(pictures()).hasSize(3);
  }

  private void open(History history) {
    browser.get(Stories.report(folder, history).resolve("report.html").toUri().toString());
  }

  private static List<?> pictures() {
    return (List<?>)
        browser.executeScript(
            "return [...document.querySelectorAll('canvas')].map(c => c.toDataURL())");
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static String text(String selector) {
    return find(selector).getText();
  }
}
