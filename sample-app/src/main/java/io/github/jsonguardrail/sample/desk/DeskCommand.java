package io.github.jsonguardrail.sample.desk;

import java.util.List;

import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.sample.model.Transcript;

import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/**
 * Plays a customer on the command line, unless files are named.
 */
@Component
@Profile("!web")
class DeskCommand implements ApplicationRunner {

	private static final List<String> MESSAGES = List.of("Please refund 30.00 EUR.",
			"Please refund 12.50 EUR for order A-17.", "Please refund 240.00 EUR for order B-52.");

	private final Conversations conversations;

	private final Approvals approvals;

	DeskCommand(Conversations conversations, Approvals approvals) {
		this.conversations = conversations;
		this.approvals = approvals;
	}

	@Override
	public void run(ApplicationArguments arguments) {
		if (arguments.getNonOptionArgs().isEmpty()) {
			System.out.println("\n=== The support desk, whose tool calls are checked");
			MESSAGES.forEach(this::send);
			this.approvals.pending()
				.forEach((action) -> Transcript.print("Held", RefundNotes.describe(action) + "\n" + action.reason()));
		}
	}

	private void send(String message) {
		Transcript.print("Customer", message);
		try {
			this.conversations.send(SupportDesk.CUSTOMER, message);
		}
		catch (RuntimeException ex) {
			Transcript.print("Failed", ex.getMessage());
		}
	}

}
