package org.dragsweep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.dragsweep.testing.Tools;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium, from the PATH, with its console and its requests recorded. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final ChromeDriverService service;
    private final RemoteWebDriver driver;
    private String address = "";

    Browser() throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1300,1700",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-smooth-scrolling",
                        "--host-resolver-rules=MAP * ~NOTFOUND");
        // Chromium will not start as root with its sandbox on.
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
        // ChromeDriver's own constructor would call for Selenium Manager, which downloads drivers and sends statistics.
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .build();
        service.start();
        driver = new RemoteWebDriver(service.getUrl(), options, false);
    }

    private static File onPath(String program) {
        Optional<File> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
        Tools.require(found.isPresent(), program + " is not on the PATH; `.ci/pictures install` installs it");
        return found.orElseThrow();
    }

    void open(Path page) {
        driver.get("about:blank");
        log("performance");
        address = page.toUri().toString();
        driver.get(address);
        await("the page is drawn", () -> !all("body.ready").isEmpty());
    }

    void await(String what, BooleanSupplier condition) {
        Instant end = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(log("browser")).as("the console, before %s", what).isEmpty();
            assertThat(Instant.now()).as(what).isBefore(end);
        }
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    String text(String selector) {
        return find(selector).getText();
    }

    void choose(String picker, String choice) {
        find(picker).findElement(By.xpath("option[. = '" + choice + "']")).click();
    }

    /** Moves to a place in an element, given as shares of its width and height from the top left. */
    Actions point(String selector, double across, double down) {
        WebElement element = find(selector);
        driver.executeScript("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element);
        return new Actions(driver)
                .moveToElement(
                        element, (int) ((across - 0.5) * element.getSize().getWidth()), (int)
                                ((down - 0.5) * element.getSize().getHeight()));
    }

    /** As #rrggbb, at a place as for {@link #point}. */
    String colour(String canvas, double across, double down) {
        return script("""
                const [canvas, across, down] = arguments;
                const copy = new OffscreenCanvas(1, 1).getContext("2d");
                copy.drawImage(canvas, -Math.round(across * canvas.width), -Math.round(down * canvas.height));
                const [r, g, b] = copy.getImageData(0, 0, 1, 1).data;
                return "#" + ((1 << 24) | (r << 16) | (g << 8) | b).toString(16).slice(1);
                """, find(canvas), across, down);
    }

    String script(String source, Object... arguments) {
        return String.valueOf(driver.executeScript(source, arguments));
    }

    private List<String> log(String type) {
        return driver.manage().logs().get(type).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Since the page was opened, it has said nothing on the console and asked for nothing but itself. */
    void assertQuiet() throws IOException {
        assertThat(log("browser")).as("the console").isEmpty();
        List<String> requests = new ArrayList<>();
        for (String entry : log("performance")) {
            JsonNode message = new ObjectMapper().readTree(entry).get("message");
            if (message.get("method").asText().equals("Network.requestWillBeSent")) {
                requests.add(message.at("/params/request/url").asText());
            }
        }
        assertThat(requests).filteredOn(url -> !url.startsWith("data:")).containsExactly(address);
    }

    @Override
    public void close() {
        driver.quit();
        service.stop();
    }
}
