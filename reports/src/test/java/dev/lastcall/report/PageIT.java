package dev.lastcall.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.lastcall.history.Job;
import dev.lastcall.history.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class PageIT extends InBrowser {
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
        List.of("h1", ".events", ".lost th", ".stuck pre", "section.pool", "#repeat")) {
      assertThat(text(part))
          .as(part)
          .contains("</script><img src=x", "&amp;{{x}}", "\\u001b[2J\\u0000");
    }
    assertThat(text(".log")).contains("<img src=x>\\u001b[31m");
    assertThat(text(".chart-head")).contains("recorded");

    String light = find("body").getCssValue("background-color");
    darken();
    resize(360);
    assertThat(find("body").getCssValue("background-color")).isNotEqualTo(light);
    await().untilAsserted(() -> assertThat(pageWidth()).isLessThanOrEqualTo(360));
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
    resize(390);
    await()
        .ignoreException(StaleElementReferenceException.class)
        .untilAsserted(
            () -> {
              Rectangle track = find(".track").getRect();
              Rectangle plot = find(".u-over").getRect();
              assertThat(track.getX()).isCloseTo(plot.getX(), within(1));
              assertThat(track.getWidth()).isCloseTo(plot.getWidth(), within(1));
              assertThat(pageWidth()).isLessThanOrEqualTo(390);
            });
  }

  @Test
  void aLargeRunMakesASmallDocumentThatStillFindsEachLostTask() {
    open(Stories.flood(100_000, 10));
    assertThat(folder.resolve("report.html").toFile().length()).isLessThan(1_000_000);
    assertThat((Long) browser.executeScript("return document.querySelectorAll('*').length"))
        .isLessThan(1500);
    find("#search input").sendKeys("t-99990");
    assertThat(text(".lost tbody")).startsWith("t-99990 sent 9.999 s");
  }

  @Test
  void aSteadyRateIsDrawnLevelAtEveryZoom() {
    Story story = new Story().sigterm(4000, 10_000).exit(4100, 143).endsAt(4200);
    for (long at = 0; at <= 4000; at += 250) {
      story.accepted(at);
    }
    open(story.history());
    for (String zoom : List.of("#whole", "#closer", "#closer", "#closer", "#closer")) {
      find(zoom).click();
      for (int x : new int[] {-400, 0, 310}) {
        new Actions(browser, Duration.ZERO).moveToElement(find(".u-over"), x, 0).perform();
        assertThat(text(".legend button")).as("in " + text("#view")).isEqualTo("offered 4");
      }
    }
  }

  @Test
  void theKeyboardHidesALineAndItStaysHidden() {
    open(Stories.lossy().history());
    Object whole = pictures().get(0);
    find("#later").sendKeys(Keys.TAB, Keys.TAB);
    WebElement entry = browser.switchTo().activeElement();
    assertThat(entry.getAccessibleName()).startsWith("accepted");

    entry.sendKeys(Keys.SPACE);
    assertThat(entry.getDomAttribute("aria-pressed")).isEqualTo("false");
    assertThat(pictures().get(0)).isNotEqualTo(whole);
    entry.sendKeys(Keys.ENTER);
    assertThat(pictures().get(0)).isEqualTo(whole);

    entry.sendKeys(Keys.ENTER);
    resize(390);
    await()
        .ignoreException(StaleElementReferenceException.class)
        .untilAsserted(
            () -> {
              assertThat(find(".u-over").getRect().getWidth()).isLessThan(390);
              assertThat(text("[aria-pressed=false]")).startsWith("accepted");
            });
  }

  @Test
  void oneSearchCoversEveryCauseSaysWhatItFoundAndSurvivesBack() {
    open(Stories.lossy().accepted(1800).job(Job.Fate.THREW, 1801, 1802).history());
    assertThat(texts(".lost h3")).hasSize(2).noneMatch(cause -> cause.startsWith("1 were"));
    assertThat(texts("input")).hasSize(1);

    search("t-5");
    assertThat(texts(".lost th")).containsExactly("t-5");
    search("t-0");
    assertThat(texts(".lost")).isEmpty();
    assertThat(text("#search output")).isEqualTo("No lost task has an id with \"t-0\".");

    search("t-4");
    browser.get("about:blank");
    browser.navigate().back();
    assertThat(find("#search input").getDomProperty("value")).isEqualTo("t-4");
    assertThat(texts(".lost th")).containsExactly("t-4");
    assertThat(text("#search output")).startsWith("1 lost task has");
  }

  private static void search(String id) {
    find("#search input").sendKeys(Keys.chord(Keys.CONTROL, "a"), id);
  }
}
