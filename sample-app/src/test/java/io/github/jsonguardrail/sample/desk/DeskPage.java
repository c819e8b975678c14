package io.github.jsonguardrail.sample.desk;

import java.util.List;

import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.sample.Browser;
import io.github.jsonguardrail.sample.Browser.Screen;
import io.github.jsonguardrail.sample.RunningSample;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

import org.springframework.jdbc.core.simple.JdbcClient;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The support desk's screen, as the tests use it.
 */
record DeskPage(Browser browser, RunningSample sample) {

	/** Undoes all that an earlier test did. */
	void reset() {
		Approvals approvals = this.sample.bean(Approvals.class);
		approvals.pending().forEach((action) -> approvals.deny(action.id(), "test", "Left over"));
		this.sample.bean(Conversations.class).clear(SupportDesk.CUSTOMER);
		this.sample.bean(JdbcClient.class).sql("DELETE FROM payment; UPDATE customer_order SET refunded = 0").update();
	}

	void open(Screen screen) {
		this.browser.open(this.sample.url("/desk.html"), screen);
		this.browser.awaitText("#orders", "A-17");
		// A browser may drop a click that comes before the page is drawn.
		this.browser.driver().executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
	}

	void say(String message) {
		this.browser.find("#message").sendKeys(message, Keys.ENTER);
		awaitAnswer();
	}

	void awaitAnswer() {
		assertThat(this.browser.find("#send").getDomAttribute("aria-disabled")).as("The message was sent").isNotNull();
		this.browser.await(() -> "false".equals(this.browser.find("#send").getDomAttribute("aria-disabled")));
	}

	/** Sends a message as from another window, which is quicker than typing it. */
	void prepare(String message) {
		this.sample.bean(Conversations.class).send(SupportDesk.CUSTOMER, message);
	}

	/** Returns the id of the refund that has waited longest. */
	String firstWaiting() {
		return this.sample.bean(Approvals.class).pending().get(0).id();
	}

	/** Returns the amounts on the screen, newest first. */
	List<String> paid() {
		return this.browser.all("#paid td.amount").stream().map(WebElement::getText).toList();
	}

}
