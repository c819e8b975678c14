package io.github.jsonguardrail.sample.desk;

import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;

import javax.sql.DataSource;

import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.sample.Browser;
import io.github.jsonguardrail.sample.Browser.Screen;
import io.github.jsonguardrail.sample.RunningSample;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

import org.springframework.jdbc.core.simple.JdbcClient;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The support desk with the real client, against a stub server.
 */
class ServerDeskIT {

	@RegisterExtension
	static final Browser browser = new Browser();

	@RegisterExtension
	static final RunningSample sample = RunningSample.onAStubServer();

	private final DeskPage page = new DeskPage(browser, sample);

	@BeforeEach
	void reset() {
		this.page.reset();
	}

	@Test
	void paymentsWaitingRefundsAndTheConversationLastAcrossARestart() {
		askFor("A-17", "12.50");
		askFor("B-52", "240");
		askFor("C-80", "900");
		sample.restart();

		this.page.open(Screen.PHONE);
		assertThat(this.page.paid()).containsExactly("12.50 EUR");
		assertThat(browser.textOf("#orders")).contains("37.50 EUR");
		assertThat(browser.textOf("#lines")).contains("I want 240 back for B-52.");
		browser.find(".approve").click();
		browser.awaitText("#paid", "240.00 EUR");
		browser.find(".doubtful input").sendKeys("Scratched {{notes}}", Keys.ENTER);
		browser.awaitText("#lines", "was denied");

		sample.model().willReply("One was denied.");
		this.page.say("Well?");
		assertThat(lastRequest()).containsSubsequence("Refunded 240.00 EUR for order B-52.",
				"900.00 EUR for order C-80 was denied: Scratched {{notes}}", "I want 240 back for B-52.", "Well?");
	}

	@Test
	void whatAnyoneWritesIsShownAsText() {
		askFor("B-52", "240");
		this.page.open(Screen.DESKTOP);
		willRefund("<i>X-1</i>", "5");
		sample.model().willReply("<i>desk</i>");
		this.page.say("<i>X-1</i> 5 {{notes}}");
		assertThat(lastRequest()).contains("<i>X-1</i> 5 {{notes}}");
		browser.find("#waiting input").sendKeys("<i>no</i>", Keys.ENTER);
		browser.awaitText("#lines", "<i>no</i>");
		assertThat(browser.textOf("#lines")).contains("<i>X-1</i> 5", "no order <I>X-1</I>", "<i>desk</i>");
		assertThat(browser.all("i")).isEmpty();
	}

	@Test
	void aPaymentIsShownThoughTheServerFailsAfterIt() {
		this.page.open(Screen.DESKTOP);
		willRefund("A-17", "5");
		sample.model().willFail(400, "<html>Proxy error</html>");
		this.page.say("5 for A-17");
		assertThat(browser.textOf("#status")).contains("refused the request").doesNotContain("Proxy");
		assertThat(browser.textOf("#lines")).contains("Refunded 5.00 EUR for order A-17.");
		assertThat(this.page.paid()).containsExactly("5.00 EUR");
	}

	@Test
	void aModelThatInsistsOnAnInventedAmountIsStopped() {
		this.page.open(Screen.DESKTOP);
		List.of("45", "46", "47").forEach((amount) -> willRefund("A-17", amount));
		this.page.say("5 for A-17");
		assertThat(browser.textOf("#status")).contains("The desk gave up");
		assertThat(browser.textOf("#lines")).contains("The amount must be one that the customer named");
		assertThat(this.page.paid()).isEmpty();
	}

	@ParameterizedTest
	@CsvSource(textBlock = """
			D-33, 5, The customer has no order D-33.
			A-17, 50.01, Order A-17 has 50.00 EUR left to refund.
			A-17, -5, A refund was stopped.
			A-17, 0.0001, A refund was stopped.
			B-52, 100.01, waits for approval
			""")
	void aRefundOutsideTheRulesIsNotPaid(String order, String amount, String note) {
		askFor(order, amount);
		assertThat(notes()).contains(note);
		assertThat(sample.bean(Ledger.class).payments()).isEmpty();
	}

	@Test
	void aLargeRefundCannotBePaidInSmallParts() {
		askFor("b-52", "100");
		askFor("B-52", "0.01");
		assertThat(notes().lines()).containsExactly("Refunded 100.00 EUR for order B-52.",
				"The refund of 0.01 EUR for order B-52 waits for approval.");
	}

	@Test
	void twoApprovalsThatBothPassTheRuleCannotExceedTheOrder() throws Exception {
		askFor("B-52", "240");
		askFor("B-52", "180");
		Approvals approvals = sample.bean(Approvals.class);
		List<CompletableFuture<ToolAction>> decisions;
		// While the order is locked, both pass the rule and then wait to pay.
		try (Connection lock = sample.bean(DataSource.class).getConnection();
				Statement statement = lock.createStatement()) {
			lock.setAutoCommit(false);
			statement.execute("SELECT * FROM customer_order FOR UPDATE");
			decisions = approvals.pending()
				.stream()
				.map((action) -> CompletableFuture.supplyAsync(() -> approvals.approve(action.id(), "test"),
						(task) -> new Thread(task).start()))
				.toList();
			browser.await(() -> approvals.started().size() == 2);
			lock.rollback();
		}
		assertThat(decisions).map((decision) -> decision.join().state())
			.containsExactlyInAnyOrder(State.SUCCEEDED, State.FAILED);
		assertThat(sample.bean(Ledger.class).payments()).hasSize(1);
		assertThat(notes()).contains("its payment failed. Nothing was paid.");
	}

	@Test
	void anApprovalThatACrashCutOffIsShownUntilItIsSettled() {
		askFor("B-52", "240");
		String id = this.page.firstWaiting();
		sample.bean(JdbcClient.class)
			.sql("UPDATE guardrail_action SET state = 'STARTED', pending_key = NULL WHERE action_id = ?")
			.param(id)
			.update();
		this.page.open(Screen.DESKTOP);
		assertThat(browser.textOf("#unfinished")).contains("240.00 EUR for order B-52", "has not ended");
		assertThat(browser.all(".approve")).isEmpty();
		browser.find(".was-not-paid").click();
		browser.await(() -> browser.all("#unfinished article").isEmpty());
		assertThat(notes()).contains("its payment failed. Nothing was paid.");
		assertThat(sample.bean(Ledger.class).payments()).isEmpty();
	}

	private void askFor(String order, String amount) {
		willRefund(order, amount);
		sample.model().willReply("I have seen to it.");
		this.page.prepare("I want %s back for %s.".formatted(amount, order));
	}

	private static void willRefund(String order, String amount) {
		sample.model().willCallTool("refund", "{\"order\": \"%s\", \"amount\": %s}".formatted(order, amount));
	}

	private static String notes() {
		return sample.bean(ConversationLog.class).latestNotesOf(SupportDesk.CUSTOMER);
	}

	private static String lastRequest() {
		List<String> requests = sample.model().requests;
		return requests.get(requests.size() - 1);
	}

}
