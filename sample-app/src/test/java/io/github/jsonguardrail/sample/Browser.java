package io.github.jsonguardrail.sample;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * A headless Chromium on the sample's page. Tests are skipped where the browser or its
 * driver is not on the PATH, unless {@code browser.required} is set.
 */
record Browser(ChromeDriver driver) implements AutoCloseable {

	static Browser start() {
		Optional<Path> browser = onPath("chromium").or(() -> onPath("google-chrome"));
		Optional<Path> driver = onPath("chromedriver");
		if (!Boolean.getBoolean("browser.required")) {
			Assumptions.assumeTrue(browser.isPresent() && driver.isPresent(),
					"No chromium and chromedriver on the PATH");
		}
		ChromeOptions options = new ChromeOptions().setBinary(browser.orElseThrow().toFile())
			.addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
					"--disable-background-networking", "--disable-component-update");
		if (System.getProperty("user.name").equals("root")) {
			options.addArguments("--no-sandbox");
		}
		return new Browser(new ChromeDriver(
				new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow().toFile()).build(),
				options));
	}

	private static Optional<Path> onPath(String program) {
		return Stream.of(System.getenv("PATH").split(File.pathSeparator))
			.map((folder) -> Path.of(folder, program))
			.filter(Files::isExecutable)
			.findFirst();
	}

	void open(int port, Screen screen) {
		this.driver.executeCdpCommand("Emulation.setDeviceMetricsOverride", Map.of("width", screen.width, "height",
				screen.height, "deviceScaleFactor", 1, "mobile", screen == Screen.PHONE));
		this.driver.get("about:blank");
		this.driver.get("http://127.0.0.1:" + port + "/");
		awaitExamples();
	}

	void awaitExamples() {
		await().pollInterval(Duration.ofMillis(20)).until(() -> all("#example option").size() > 1);
	}

	WebElement find(String selector) {
		return this.driver.findElement(By.cssSelector(selector));
	}

	List<WebElement> all(String selector) {
		return this.driver.findElements(By.cssSelector(selector));
	}

	String textOf(String selector) {
		return find(selector).getText();
	}

	void pick(String example) {
		this.driver.findElement(By.xpath("//option[. = '" + example + "']")).click();
	}

	void type(String text) {
		find("#text").clear();
		find("#text").sendKeys(text);
	}

	void read() {
		find("#read").click();
		awaitEnd();
	}

	void awaitEnd() {
		await().atMost(Duration.ofMinutes(1))
			.pollInterval(Duration.ofMillis(20))
			.until(() -> !find("#stop").isDisplayed());
		assertThat(textOf("#status")).isNotEmpty();
	}

	/** Chooses a value, and returns the passage that is then marked. */
	String choose(String path) {
		find("[data-path='" + path + "']").click();
		return all("mark").stream().map(WebElement::getText).findFirst().orElse(null);
	}

	/** Returns whether an element is on the screen, and not covered by another. */
	boolean isInView(String selector) {
		return (boolean) this.driver.executeScript(
				"""
						const box = arguments[0].getClientRects()[0];
						return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));""",
				find(selector));
	}

	@Override
	public void close() {
		this.driver.quit();
	}

	enum Screen {

		DESKTOP(1280, 800), PHONE(320, 568);

		final int width;

		final int height;

		Screen(int width, int height) {
			this.width = width;
			this.height = height;
		}

	}

}
