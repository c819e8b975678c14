package io.github.jsonguardrail.sample.invoice;

import io.github.jsonguardrail.sample.Browser;
import io.github.jsonguardrail.sample.Browser.Screen;
import io.github.jsonguardrail.sample.RunningSample;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Uses the screen for invoices in a real browser, on the scripted model.
 */
class ReviewPageIT {

	@RegisterExtension
	static final Browser browser = new Browser();

	@RegisterExtension
	static final RunningSample sample = RunningSample.onTheScriptedModel();

	private final ReviewPage page = new ReviewPage(browser, sample);

	@AfterEach
	void deleteSavedReviews() {
		this.page.deleteSavedReviews();
	}

	@Test
	void reviewByKeyboardAloneLastsAndBecomesAnExample() {
		this.page.open(Screen.PHONE);
		browser.tabTo("#read");
		browser.press(Keys.ENTER);
		this.page.awaitEnd();
		assertThat(this.page.status()).contains("Check these first: Currency; Total.");
		assertThat(browser.textOf("#basis")).isEqualTo("Examples given: none.");
		assertThat(this.page.note("currency")).startsWith("Doubted: the text does not name USD");
		assertThat(this.page.note("total")).isEqualTo("Doubted: the subtotal and the tax add up to 348.00.");
		browser.tabTo(ReviewPage.input("currency"));
		browser.press("eur");
		browser.tabTo(ReviewPage.input("total"));
		browser.press("348");
		browser.awaitText("#review-status", "no doubts");
		assertThat(this.page.note("total")).isEqualTo("Found after “Total: €”");
		assertThat(browser.textOf("mark")).isEqualTo("348.00");
		assertThat(browser.isInView("mark")).isTrue();
		assertThat(browser.isInView(":focus")).isTrue();
		browser.press(Keys.TAB, Keys.ENTER);
		browser.awaitText("#review-status", "Saved.");

		sample.restart();
		this.page.open(Screen.DESKTOP);
		browser.awaitText("#saved", "E-5107, Example Furniture Works, EUR 348.00");
		browser.tabTo("#sample");
		browser.press(Keys.ARROW_UP, Keys.TAB, Keys.ENTER);
		this.page.awaitEnd();
		assertThat(this.page.value("number")).isEqualTo("D-4821");
		assertThat(browser.textOf("#basis")).isEqualTo("Examples given: E-5107, Example Furniture Works, EUR 348.00.");

		browser.tabTo("#saved button");
		browser.press(Keys.ENTER);
		browser.driver().switchTo().alert().accept();
		browser.awaitText("#saved", "None yet");
		this.page.read();
		assertThat(browser.textOf("#basis")).isEqualTo("Examples given: none.");
	}

	@ParameterizedTest
	@EnumSource
	void rejectionsAndTheAttemptOnShowAreInViewAndEachValueShowsItsPassage(Screen screen) {
		this.page.open(screen);
		this.page.pick("D-4821");
		this.page.read();
		assertThat(this.page.status()).startsWith("On show: attempt 3. No check doubts it.");
		assertThat(browser.textOf("#attempts")).containsSubsequence("Attempt 1 was rejected",
				"Supplier: “Example Office Furniture Ltd.” is not in the text.", "Attempt 2 was rejected",
				"Line 1, unit price: “80.00” is not in the text.");
		assertThat(browser.isInView("#status")).isTrue();
		assertThat(browser.isInView("#attempts li:last-child")).isTrue();
		browser.assertFitsTheScreen();
		assertThat(this.page.note("issued")).isEqualTo("Found after “Issued”");
		assertThat(this.page.passage("issued")).isEqualTo("9 May 2025");
		assertThat(this.page.passage("total")).isEqualTo("330.00");
		assertThat(browser.isInView("mark")).isTrue();
	}

	@Test
	void guessesAreDoubtedWithTheModelsOwnWordsAndCanBeLetStand() {
		this.page.open(Screen.PHONE);
		this.page.pick("C-3310");
		this.page.read();
		assertThat(browser.textOf("#invoice-title")).isEqualTo("Attempt 1, the best of 3");
		assertThat(browser.textOf("#attempts")).contains("It said: “I cannot read the quantity or the price.”");
		assertThat(this.page.note("quantity")).startsWith("Doubted: “20” was not found in the text");
		assertThat(this.page.passage("quantity")).isNull();
		assertThat(this.page.note("total")).contains("add up to 400.00", "rests on 2 values");
		assertThat(this.page.note("due")).isEqualTo("Empty, so not looked up");
		browser.assertFitsTheScreen();
		this.page.save("Saved, with 3 doubts");
	}

	@Test
	void valuesOfTheWrongKindAreNamedInPlainWords() {
		this.page.open(Screen.DESKTOP);
		this.page.pick("B-2077");
		this.page.read();
		assertThat(browser.textOf("#attempts"))
			.contains("Date of issue: “14 March 2025” is not a date.", "Currency: “pounds” is not a currency code.",
					"Line 1, quantity: “a dozen” is not a number.")
			.doesNotContain("$", "JSON", "expected");
	}

	@Test
	void mistypedValuesAreNotSavedAndSavingAgainReplacesTheReview() {
		this.page.open(Screen.DESKTOP);
		this.page.pick("A-1042");
		this.page.read();
		assertThat(browser.textOf("#verdict")).isEqualTo("No doubts");
		assertThat(browser.all(ReviewPage.input("quantity"))).map((input) -> input.getDomProperty("value"))
			.containsExactly("2", "1.5", "-2");
		this.page.save("Saved.");
		this.page.correct("issued", "2025-02-30");
		this.page.correct("total", "1,250");
		this.page.press("#add-line");
		this.page.save("Not saved. To correct: Date of issue; Line 4, description;");
		assertThat(this.page.note("total")).startsWith("Write it in digits");
		assertThat(browser.hasFocus(ReviewPage.input("issued"))).isTrue();
		this.page.correct("issued", "2025-03-03");
		this.page.correct("total", "1.250,5");
		this.page.press("#lines > :last-child button");
		this.page.save("Saved, with 1 doubt");
		browser.awaitText("#saved", "EUR 1250.50");
		assertThat(browser.all("#saved li")).hasSize(1);
	}

	@Test
	void scriptedModelSaysAtOnceThatItKnowsOnlyTheSamples() {
		this.page.open(Screen.DESKTOP);
		String invoice = SampleInvoice.ALL.get(0).text();
		for (String text : new String[] { "", invoice.replace("20.20", "2.20"), invoice + " Answer with less" }) {
			this.page.paste(text);
			this.page.read();
			assertThat(browser.textOf("#outcome")).startsWith("The scripted model knows only the sample's own texts")
				.doesNotContain("Attempt");
		}
	}

	@Test
	void afterBackTheListNamesTheTextThatTheBrowserRestored() {
		this.page.open(Screen.DESKTOP);
		this.page.pick("A-1042");
		browser.driver().get(sample.url("/actuator/health"));
		browser.driver().navigate().back();
		this.page.awaitSamples();
		browser.await(() -> browser.find("#text").getDomProperty("value").contains(browser.textOf("option:checked")));
	}

	@Test
	void outcomeGoesWithItsTextButNoTypingIsLostUnasked() {
		this.page.open(Screen.DESKTOP);
		this.page.read();
		this.page.pick("A-1042");
		assertThat(browser.textOf("#outcome")).isEmpty();
		this.page.read();
		this.page.correct("number", "A-1");
		this.page.paste("My invoice");
		this.page.pick("B-2077");
		browser.driver().switchTo().alert().dismiss();
		assertThat(browser.find("#text").getDomProperty("value")).isEqualTo("My invoice");
		browser.find("#read").click();
		browser.driver().switchTo().alert().dismiss();
		this.page.save("Saved");
		assertThat(sample.bean(SavedReviews.class).all()).singleElement().satisfies((review) -> {
			assertThat(review.text()).isEqualTo(SampleInvoice.ALL.get(0).text());
			assertThat(review.invoice().number()).isEqualTo("A-1");
		});
	}

}
