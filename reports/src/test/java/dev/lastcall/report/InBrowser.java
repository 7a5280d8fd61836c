package dev.lastcall.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.History;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** One browser for each class that extends this, and what every page must hold to. */
abstract class InBrowser {
  static ChromeDriver browser;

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

  void open(History history) {
    browser.get(Stories.report(folder, history).resolve("report.html").toUri().toString());
  }

  static List<?> pictures() {
    return (List<?>)
        browser.executeScript(
            "return [...document.querySelectorAll('canvas')].map(c => c.toDataURL())");
  }

  static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  static String text(String selector) {
    return find(selector).getText();
  }

  static List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .filter(WebElement::isDisplayed)
        .map(found -> found.getText().replace('\n', ' '))
        .toList();
  }

  static void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
  }

  static void darken() {
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
  }

  static long pageWidth() {
    return (Long) browser.executeScript("return document.documentElement.scrollWidth");
  }
}
