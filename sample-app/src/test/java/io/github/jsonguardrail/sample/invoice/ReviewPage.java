package io.github.jsonguardrail.sample.invoice;

import io.github.jsonguardrail.sample.Browser;
import io.github.jsonguardrail.sample.Browser.Screen;
import io.github.jsonguardrail.sample.RunningSample;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/**
 * What a person does on the screen for invoices. A field is named by its key, and of
 * several lines the first is meant.
 */
record ReviewPage(Browser browser, RunningSample sample) {

	static String input(String key) {
		return "[data-key=" + key + "] :is(input, textarea)";
	}

	void open(Screen screen) {
		this.browser.open(this.sample.url("/"), screen);
		awaitSamples();
	}

	void awaitSamples() {
		this.browser.await(() -> this.browser.all("#sample option").size() > 1);
	}

	void pick(String name) {
		this.browser.driver().findElement(By.xpath("//option[. = '" + name + "']")).click();
	}

	void paste(String text) {
		this.browser.driver().executeScript("""
				arguments[0].value = arguments[1];
				arguments[0].dispatchEvent(new Event('input'));""", this.browser.find("#text"), text);
	}

	void read() {
		this.browser.find("#read").click();
		awaitEnd();
	}

	void awaitEnd() {
		this.browser.await(() -> this.browser.find("#stop").getDomAttribute("hidden") != null && !status().isEmpty());
	}

	String status() {
		return this.browser.textOf("#status");
	}

	String value(String key) {
		return this.browser.find(input(key)).getDomProperty("value");
	}

	String note(String key) {
		return this.browser.textOf("[data-key=" + key + "] .note");
	}

	/** Moves to a field, and returns the passage that is then marked. */
	String passage(String key) {
		this.browser.find(input(key)).sendKeys(Keys.END);
		return this.browser.all("mark").stream().map(WebElement::getText).findFirst().orElse(null);
	}

	void correct(String key, String value) {
		this.browser.find(input(key)).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, value);
	}

	/** Uses the keyboard, since a check that ends meanwhile can move the button. */
	void press(String button) {
		this.browser.find(button).sendKeys(Keys.ENTER);
	}

	void save(String outcome) {
		press("#save");
		this.browser.awaitText("#review-status", outcome);
	}

	void deleteSavedReviews() {
		SavedReviews reviews = this.sample.bean(SavedReviews.class);
		reviews.all().forEach((review) -> reviews.delete(review.id()));
	}

}
