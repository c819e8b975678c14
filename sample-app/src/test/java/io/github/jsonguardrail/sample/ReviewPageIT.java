package io.github.jsonguardrail.sample;

import io.github.jsonguardrail.sample.Browser.Screen;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.WebElement;

import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.context.ActiveProfiles;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Uses the page in a real browser, on the scripted model.
 */
@ActiveProfiles("web")
@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT, properties = "sample.model.pause=1ms")
class ReviewPageIT {

	private static Browser browser;

	@LocalServerPort
	private int port;

	@BeforeAll
	static void startBrowser() {
		browser = Browser.start();
	}

	@AfterAll
	static void closeBrowser() {
		if (browser != null) {
			browser.close();
		}
	}

	@ParameterizedTest
	@EnumSource
	void choosingAValueMarksItsPassage(Screen screen) {
		browser.open(this.port, screen);
		browser.read();
		assertThat(browser.textOf("#verdict")).isEqualTo("Accepted");
		assertThat(browser.isInView("#status")).isTrue();
		assertThat(browser.choose("$.issued")).isEqualTo("9 May 2025");
		assertThat(browser.choose("$.lines[1].unit_price")).isEqualTo("17.50");
		assertThat(browser.choose("$.total")).isEqualTo("275.00");
		assertThat(browser.isInView("mark")).isTrue();
		assertThat(browser.isInView("[aria-pressed=true]")).isTrue();
	}

	@Test
	void rejectionsNameTheFieldAndItsValue() {
		browser.open(this.port, Screen.DESKTOP);
		browser.read();
		assertThat(browser.textOf("#attempts"))
			.containsSubsequence("Attempt 1 was rejected",
					"Supplier: \"Example Office Furniture Ltd.\" is not in the text", "Attempt 2 was rejected",
					"Line 1, unit price: ", "80.00")
			.doesNotContain("$", "Invoice[");
	}

	@ParameterizedTest
	@EnumSource
	void doubtsStandOutWithTheirReasonAndAllFitsTheScreen(Screen screen) {
		browser.open(this.port, screen);
		browser.pick("C-3310");
		browser.read();
		assertThat(browser.textOf("#verdict")).isEqualTo("Needs review");
		assertThat(browser.all(".doubted")).map((value) -> value.getDomAttribute("data-path"))
			.containsExactly("$.lines[0].quantity", "$.lines[0].unit_price", "$.total");
		assertThat(browser.textOf("#reasons")).contains("Line 1, quantity: ", "is not in the text",
				"Total: 412.80, but the lines add up to 400.00");
		assertThat(browser.choose("$.lines[0].quantity")).isNull();
		assertThat(browser.textOf("#passage")).contains("is not in the text");
		assertThat((long) browser.driver().executeScript("return document.documentElement.scrollWidth"))
			.isLessThanOrEqualTo(screen.width);
		assertThat(browser.all("button, select, textarea")).filteredOn(WebElement::isDisplayed)
			.map(WebElement::getSize)
			.allSatisfy((size) -> assertThat(Math.min(size.width, size.height)).isGreaterThanOrEqualTo(44));
	}

	@Test
	void scriptedModelSaysThatItDoesNotKnowAnEditedExample() {
		browser.open(this.port, Screen.DESKTOP);
		browser.find("#text").sendKeys("\nLess a discount of 25.00");
		browser.read();
		assertThat(browser.textOf("#verdict")).isEqualTo("Rejected");
		assertThat(browser.textOf("#invoice")).contains("know only the sample's own invoices").doesNotContain("275");
	}

	@Test
	void verdictGoesWithTheTextThatItWasGivenOn() {
		browser.open(this.port, Screen.DESKTOP);
		browser.read();
		browser.pick("A-1042");
		assertNoVerdict();
		browser.read();
		browser.find("#text").sendKeys("!");
		assertNoVerdict();
	}

	@Test
	void afterBackThePageShowsNoVerdictOfAnotherText() {
		browser.open(this.port, Screen.DESKTOP);
		browser.read();
		browser.pick("A-1042");
		browser.driver().get("http://127.0.0.1:" + this.port + "/actuator/health");
		browser.driver().navigate().back();
		browser.awaitExamples();
		assertNoVerdict();
		assertThat(browser.find("#text").getDomProperty("value")).contains(browser.textOf("option:checked"));
	}

	@Test
	void pickingAnExampleAsksBeforeItReplacesOwnText() {
		browser.open(this.port, Screen.DESKTOP);
		browser.type("My invoice");
		browser.pick("A-1042");
		browser.driver().switchTo().alert().dismiss();
		assertThat(browser.find("#text").getDomProperty("value")).isEqualTo("My invoice");
		assertThat(browser.textOf("option:checked")).isEqualTo("Your own text");
		browser.pick("A-1042");
		browser.driver().switchTo().alert().accept();
		assertThat(browser.find("#text").getDomProperty("value")).isEqualTo(Resources.invoice("a-1042"));
	}

	private static void assertNoVerdict() {
		assertThat(browser.find("#review").isDisplayed()).isFalse();
		assertThat(browser.textOf("#status")).isEmpty();
	}

}
