package io.github.jsonguardrail.sample;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A headless Chromium, which all test classes share. Declare it in a static field with
 * {@code @RegisterExtension}. Tests are skipped where the browser or its driver is not on
 * the PATH, unless {@code browser.required} is set.
 */
public final class Browser implements BeforeAllCallback {

	private static final int MAX_TABS = 80;

	private ChromeDriver driver;

	private Screen screen;

	@Override
	public void beforeAll(ExtensionContext test) {
		Optional<Path> browser = onPath("chromium").or(() -> onPath("google-chrome"));
		Optional<Path> driver = onPath("chromedriver");
		if (!Boolean.getBoolean("browser.required")) {
			Assumptions.assumeTrue(browser.isPresent() && driver.isPresent(),
					"No chromium and chromedriver on the PATH");
		}
		this.driver = test.getRoot()
			.getStore(Namespace.GLOBAL)
			.computeIfAbsent(Session.class, (key) -> start(browser.orElseThrow(), driver.orElseThrow()), Session.class)
			.driver();
	}

	private static Session start(Path browser, Path driver) {
		ChromeOptions options = new ChromeOptions().setBinary(browser.toFile())
			.addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
					"--disable-background-networking", "--disable-component-update");
		// Otherwise Chromium can hold back a new page, and drop the first click on it.
		options.addArguments("--disable-features=PaintHolding", "--allow-pre-commit-input");
		if (System.getProperty("user.name").equals("root")) {
			options.addArguments("--no-sandbox");
		}
		return new Session(new ChromeDriver(
				new ChromeDriverService.Builder().usingDriverExecutable(driver.toFile()).build(), options));
	}

	private static Optional<Path> onPath(String program) {
		return Stream.of(System.getenv("PATH").split(File.pathSeparator))
			.map((folder) -> Path.of(folder, program))
			.filter(Files::isExecutable)
			.findFirst();
	}

	public ChromeDriver driver() {
		return this.driver;
	}

	public void open(String url, Screen screen) {
		this.screen = screen;
		this.driver.executeCdpCommand("Emulation.setDeviceMetricsOverride", Map.of("width", screen.width, "height",
				screen.height, "deviceScaleFactor", 1, "mobile", screen == Screen.PHONE));
		this.driver.get(url);
	}

	public WebElement find(String selector) {
		return this.driver.findElement(By.cssSelector(selector));
	}

	public List<WebElement> all(String selector) {
		return this.driver.findElements(By.cssSelector(selector));
	}

	public String textOf(String selector) {
		return find(selector).getText();
	}

	public void await(Callable<Boolean> condition) {
		patiently().until(condition);
	}

	public void awaitText(String selector, String text) {
		patiently().untilAsserted(() -> assertThat(textOf(selector)).contains(text));
	}

	private static ConditionFactory patiently() {
		return Awaitility.await().atMost(Duration.ofSeconds(30)).pollInterval(Duration.ofMillis(50)).ignoreExceptions();
	}

	/** Presses keys, wherever the focus is. */
	public void press(CharSequence... keys) {
		new Actions(this.driver).sendKeys(keys).perform();
	}

	/** Presses Tab until an element has the focus, and fails if it never does. */
	public void tabTo(String selector) {
		for (int i = 0; i < MAX_TABS && !hasFocus(selector); i++) {
			press(Keys.TAB);
		}
		assertThat(hasFocus(selector)).as("Tab reaches " + selector).isTrue();
	}

	public boolean hasFocus(String selector) {
		return (boolean) this.driver.executeScript("return document.activeElement.matches(arguments[0])", selector);
	}

	/** Returns whether an element is on the screen, and not covered by another. */
	public boolean isInView(String selector) {
		return (boolean) this.driver.executeScript("""
				const box = arguments[0].getClientRects()[0];
				const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
				return arguments[0].contains(onTop);""", find(selector));
	}

	/**
	 * Asserts that the page needs no scrolling sideways, that no word or amount is broken
	 * across lines or cut off, and that a finger can hit each control.
	 */
	public void assertFitsTheScreen() {
		assertThat((List<?>) this.driver.executeScript("""
				const faults = (document.documentElement.scrollWidth > arguments[0]) ? ['The page is too wide'] : [];
				const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
				while (texts.nextNode()) {
					for (const word of texts.currentNode.data.matchAll(/[\\p{L}\\d.,]+/gu)) {
						const range = new Range();
						range.setStart(texts.currentNode, word.index);
						range.setEnd(texts.currentNode, word.index + word[0].length);
						if (range.getClientRects().length > 1) faults.push('Broken: ' + word[0]);
					}
				}
				for (const control of document.querySelectorAll('button, input, select, textarea, summary')) {
					const box = control.getBoundingClientRect();
					if (!control.checkVisibility()) continue;
					if (Math.min(box.width, box.height) < 44) faults.push('Small: ' + control.outerHTML);
					if (control.scrollWidth > control.clientWidth) faults.push('Cut off: ' + control.value);
				}
				return faults;""", this.screen.width)).isEmpty();
	}

	public enum Screen {

		DESKTOP(1280, 800), PHONE(320, 568);

		private final int width;

		private final int height;

		Screen(int width, int height) {
			this.width = width;
			this.height = height;
		}

	}

	private record Session(ChromeDriver driver) implements AutoCloseable {

		@Override
		public void close() {
			this.driver.quit();
		}

	}

}
