package io.github.jsonguardrail.sample.desk;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

import com.sun.net.httpserver.HttpServer;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.sample.Browser;
import io.github.jsonguardrail.sample.Browser.Screen;
import io.github.jsonguardrail.sample.RunningSample;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The support desk in a browser, on the scripted model.
 */
class ScriptedDeskIT {

	@RegisterExtension
	static final Browser browser = new Browser();

	@RegisterExtension
	static final RunningSample sample = RunningSample.onTheScriptedModel();

	private final DeskPage page = new DeskPage(browser, sample);

	@BeforeEach
	void reset() {
		this.page.reset();
	}

	@ParameterizedTest
	@EnumSource
	void refundsAreAskedForAndDecidedWithTheKeyboardAlone(Screen screen) {
		this.page.prepare("Please refund 1,250.00 EUR for order C-80.");
		this.page.open(screen);
		browser.tabTo("#suggestions button:nth-of-type(2)");
		browser.press(Keys.ENTER, Keys.ENTER);
		this.page.awaitAnswer();
		assertThat(browser.hasFocus("#message")).isTrue();
		assertThat(browser.textOf("#waiting")).containsSubsequence("1,250.00 EUR for order C-80",
				"240.00 EUR for order B-52",
				"The order's refunds would come to 240.00 EUR. The desk may pay only 100.00 EUR without approval.");
		assertThat(this.page.paid()).isEmpty();
		browser.assertFitsTheScreen();

		browser.tabTo(".approve");
		browser.press(Keys.ENTER, Keys.ENTER);
		browser.awaitText("#lines", "Refunded 1,250.00 EUR for order C-80.");
		assertFocusIsOn("The refund of 1,250.00 EUR for order C-80 was approved and paid.");
		browser.assertFitsTheScreen();

		browser.tabTo(".deny");
		browser.press(Keys.ENTER);
		assertThat(browser.textOf("#waiting")).contains("Give the customer a reason first.");
		browser.press("Not returned", Keys.ENTER);
		browser.awaitText("#lines", "The refund of 240.00 EUR for order B-52 was denied: Not returned");
		assertFocusIsOn("was denied: Not returned");
		assertThat(browser.textOf("#waiting-count")).isEqualTo("No refund waits.");
		assertThat(this.page.paid()).containsExactly("1,250.00 EUR");
	}

	private void assertFocusIsOn(String outcome) {
		assertThat(browser.textOf(".status:focus")).contains(outcome);
		assertThat(browser.isInView(".status:focus")).isTrue();
	}

	@Test
	void onlyTheSmallRefundOfANamedOrderIsPaidAtOnce() {
		this.page.open(Screen.DESKTOP);
		suggest("No order");
		browser.find("#send").click();
		this.page.awaitAnswer();
		assertThat(browser.textOf("#lines .note")).contains("an order number that the customer did not give");
		this.page.say("Do not refund 5 for order A-17");
		assertThat(browser.textOf("#lines > :last-child")).contains("I understand only a sentence such as");
		suggest("Small");
		new Actions(browser.driver(), Duration.ZERO).doubleClick(browser.find("#send")).perform();
		this.page.awaitAnswer();
		assertThat(this.page.paid()).containsExactly("12.50 EUR");
		assertThat(browser.textOf("#orders")).containsSubsequence("A-17", "50.00 EUR", "37.50 EUR");

		browser.find("#clear").click();
		this.page.awaitAnswer();
		assertThat(browser.all("#lines p")).isEmpty();
		assertThat(this.page.paid()).containsExactly("12.50 EUR");
	}

	private void suggest(String label) {
		browser.all("#suggestions button")
			.stream()
			.filter((button) -> button.getText().equals(label))
			.findFirst()
			.orElseThrow()
			.click();
		assertThat(browser.find("#message").getDomProperty("value")).startsWith("Please refund");
	}

	@Test
	void aDoubleClickPaysOnceAndASecondApprovalCannotExceedTheOrder() {
		this.page.prepare("Please refund 240 for order B-52.");
		this.page.prepare("Please refund 180 for order B-52.");
		this.page.open(Screen.DESKTOP);
		new Actions(browser.driver(), Duration.ZERO).doubleClick(browser.find(".approve")).perform();
		browser.awaitText("#waiting-count", "1 refund waits.");
		assertThat(browser.textOf("#waiting .accepted")).contains("was approved and paid.");
		browser.find(".doubtful .approve").click();
		browser.awaitText("#lines", "was approved, but cannot be paid. Order B-52 has 80.00 EUR left to refund.");
		assertThat(this.page.paid()).containsExactly("240.00 EUR");
	}

	@Test
	void aDecisionThatComesSecondIsToldOfTheFirst() {
		this.page.prepare("Please refund 240 for order B-52.");
		this.page.open(Screen.DESKTOP);
		browser.find("#waiting input").click();
		sample.bean(Approvals.class).deny(this.page.firstWaiting(), "someone else", "Not returned");
		browser.find(".approve").click();
		browser.awaitText("#waiting", "came too late. The refund of 240.00 EUR for order B-52 was denied");
		assertThat(sample.bean(Ledger.class).payments()).isEmpty();
	}

	@Test
	void aPageOfAnotherOriginCannotApprove() throws Exception {
		this.page.prepare("Please refund 240 for order B-52.");
		String id = this.page.firstWaiting();
		byte[] form = "<!DOCTYPE html><form method=post action='%s'><button>Win</button></form>"
			.formatted(sample.url("/desk/refunds/" + id + "/approval"))
			.getBytes(StandardCharsets.UTF_8);
		HttpServer otherSite = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
		otherSite.createContext("/", (exchange) -> {
			try (exchange) {
				exchange.getResponseHeaders().set("Content-Type", "text/html");
				exchange.sendResponseHeaders(200, form.length);
				exchange.getResponseBody().write(form);
			}
		});
		otherSite.start();
		try {
			browser.open("http://127.0.0.1:" + otherSite.getAddress().getPort(), Screen.DESKTOP);
			browser.find("button").click();
			browser.awaitText("body", "only from its own pages");
		}
		finally {
			otherSite.stop(0);
		}
		assertThat(this.page.firstWaiting()).isEqualTo(id);
	}

}
