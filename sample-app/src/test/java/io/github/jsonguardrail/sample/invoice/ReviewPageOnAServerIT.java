package io.github.jsonguardrail.sample.invoice;

import io.github.jsonguardrail.sample.Browser;
import io.github.jsonguardrail.sample.Browser.Screen;
import io.github.jsonguardrail.sample.ModelServer;
import io.github.jsonguardrail.sample.RunningSample;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Uses the screen for invoices in a real browser, with the real client against a stub
 * server.
 */
class ReviewPageOnAServerIT {

	private static final String TEXT = "<b>Müller</b> X-1 vom 23.04.2026\n2 Stuhl zu 625,00\nSumme 1.250,00 €";

	private static final String REPLY = """
			{"number": "X-1", "supplier": "<b>Müller</b>", "issued": "2026-04-23", "currency": "EUR",
			 "lines": [{"description": "Stuhl", "quantity": 2, "unit_price": 625}], "total": 1250.0}""";

	@RegisterExtension
	static final Browser browser = new Browser();

	@RegisterExtension
	static final RunningSample sample = RunningSample.onAStubServer();

	private final ReviewPage page = new ReviewPage(browser, sample);

	private final ModelServer model = sample.model();

	@AfterEach
	void deleteSavedReviews() {
		this.page.deleteSavedReviews();
	}

	@Test
	void correctionReachesTheModelAsAnExampleAfterARestart() {
		this.model.willReply(REPLY.replace("\"X-1\"", "\"Stuhl\""));
		this.page.open(Screen.DESKTOP);
		this.page.paste(TEXT);
		this.page.read();
		assertThat(this.page.value("unit_price")).isEqualTo("625.00");
		assertThat(this.page.value("total")).isEqualTo("1250.00");
		assertThat(this.page.passage("total")).isEqualTo("1.250,00");
		assertThat(this.page.passage("supplier")).isEqualTo("<b>Müller</b>");
		assertThat(browser.textOf("#invoice")).contains("No doubts").doesNotContain("sure");
		this.page.correct("number", "X-1");
		this.page.save("Saved.");

		sample.restart();
		this.model.willReply(REPLY.replace("X-1", "X-2"));
		this.page.open(Screen.PHONE);
		this.page.paste(TEXT.replace("X-1", "X-2"));
		this.page.read();
		assertThat(this.model.requests.get(1)).containsSubsequence("X-1 vom", "assistant", "X-1", "X-2 vom");
		assertThat(browser.textOf("#basis")).isEqualTo("Examples given: X-1, <b>Müller</b>, EUR 1250.00.");
		assertThat(browser.all("main b")).isEmpty();
		browser.assertFitsTheScreen();
	}

	@Test
	void confidenceStaysWithAValueUntilItIsChanged() {
		this.model.willReplyUnsureOf("625", REPLY);
		this.page.open(Screen.DESKTOP);
		this.page.paste(TEXT);
		this.page.read();
		assertThat(browser.textOf("#basis")).endsWith("The model was 50% sure of the whole invoice.");
		assertThat(this.page.note("number")).endsWith("Model: 100% sure");
		this.page.correct("number", "X-9");
		browser.awaitText("#review-status", "1 doubt");
		assertThat(this.page.note("number")).isEqualTo("Doubted: “X-9” was not found in the text.");
		assertThat(this.page.note("unit_price")).endsWith("Model: 50% sure");
	}

	@Test
	void eachFailureSaysWhatToDo() {
		this.page.open(Screen.DESKTOP);
		this.model.willFail(401, "{\"error\": {\"message\": \"Wrong key: sk-secret\"}}");
		assertThat(outcome()).contains("refused the key").doesNotContain("sk-secret");
		this.model.willFail(404, "{\"error\": {\"message\": \"No such model\"}}");
		assertThat(outcome()).contains("refused the request", "It said: “No such model”");
		this.model.willFail(429, "");
		assertThat(outcome()).contains("is busy");
		this.model.willFail(502, "<h1>Bad gateway</h1>");
		assertThat(outcome()).contains("is out of order").doesNotContain("h1");
		this.model.willBreakOff();
		assertThat(outcome()).contains("did not arrive in full").doesNotContain("EOF");
		this.model.willBeCutAt("{\"number\": \"D-48");
		assertThat(outcome()).contains("cut off before the invoice ended");
		this.page.paste(" ");
		assertThat(outcome()).contains("Paste the text of one invoice");
	}

	@Test
	void whereTheModelDeclinesItsWordsAreShownAndThePersonCanGoOn() {
		for (int i = 0; i < 3; i++) {
			this.model.willReply("<think>Hm.</think>This is a <i>menu</i>.");
		}
		this.page.open(Screen.PHONE);
		assertThat(outcome()).contains("Attempt 3 was rejected", "It said: “This is a <i>menu</i>.”");
		browser.find("#by-hand").click();
		assertThat(this.page.note("number")).isEqualTo("Not looked up yet");
		this.page.correct("number", "E-5107");
		this.page.save("Not saved. To correct: Supplier; Date of issue;");
	}

	@ParameterizedTest
	@EnumSource
	void doubleClickStartsOneReadingAndStopEndsItAndKeepsTheFocus(Screen screen) {
		this.page.open(screen);
		new Actions(browser.driver()).scrollToElement(browser.find("#read"))
			.doubleClick(browser.find("#read"))
			.perform();
		browser.await(() -> !this.model.requests.isEmpty());
		assertThat(this.page.status()).isEqualTo("Asking the model…");
		assertThat(browser.isInView("#stop")).isTrue();
		browser.tabTo("#stop");
		browser.press(Keys.ENTER);
		browser.awaitText("#status", "Stopped.");
		assertThat(browser.hasFocus("#read")).isTrue();
		browser.await(() -> this.model.hungUp);
		assertThat(this.model.requests).hasSize(1);
	}

	@Test
	void pageOfAnotherSiteStartsNoReading() {
		this.model.willReply(REPLY);
		// The stub's "not found" page serves as the other site.
		browser.open(this.model.baseUrl(), Screen.DESKTOP);
		Object response = browser.driver().executeAsyncScript("""
				fetch(arguments[0], { method: 'POST', mode: 'no-cors', body: 'text' })
					.then((response) => arguments[1](response.type));""", sample.url("/invoices/readings"));
		assertThat(response).isEqualTo("opaque");
		assertThat(this.model.requests).isEmpty();
	}

	private String outcome() {
		this.page.read();
		return browser.textOf("#outcome");
	}

}
