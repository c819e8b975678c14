package io.github.jsonguardrail.sample.desk;

import java.time.Instant;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;

import io.github.jsonguardrail.ActionNotPendingException;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolAction.State;
import io.github.jsonguardrail.sample.desk.Ledger.Order;
import io.github.jsonguardrail.sample.desk.Ledger.Payment;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;

import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/**
 * The bookkeeper's side of the screen. In your application, a customer must not reach
 * these routes.
 */
@RestController
@RequestMapping("/desk/refunds")
@Profile("web")
class RefundController {

	/** The sample has no login. Take the name from yours. */
	private static final String BOOKKEEPER = "bookkeeper";

	private final Approvals approvals;

	private final Ledger ledger;

	RefundController(Approvals approvals, Ledger ledger) {
		this.approvals = approvals;
		this.ledger = ledger;
	}

	@GetMapping
	Books books() {
		return new Books(this.approvals.pending().stream().map(Waiting::of).toList(),
				this.approvals.started().stream().map(Unfinished::of).toList(),
				this.ledger.payments().stream().map(Paid::of).toList(),
				this.ledger.ordersOf(SupportDesk.CUSTOMER).stream().map(Balance::of).toList());
	}

	@PostMapping("/{id}/approval")
	ResponseEntity<Outcome> approve(@PathVariable String id) {
		return decide(id, () -> this.approvals.approve(id, BOOKKEEPER));
	}

	@PostMapping("/{id}/denial")
	ResponseEntity<Outcome> deny(@PathVariable String id, @Valid @RequestBody Denial denial) {
		return decide(id, () -> this.approvals.deny(id, BOOKKEEPER, denial.reason().strip()));
	}

	/** Records whether a payment that a crash cut off was made. It pays nothing. */
	@PostMapping("/{id}/settlement")
	ResponseEntity<Outcome> settle(@PathVariable String id, @Valid @RequestBody Settlement settlement) {
		State outcome = settlement.paid() ? State.SUCCEEDED : State.FAILED;
		return decide(id, () -> this.approvals.settle(id, BOOKKEEPER, outcome));
	}

	private ResponseEntity<Outcome> decide(String id, Supplier<ToolAction> decision) {
		try {
			return ResponseEntity.ok(Outcome.of("", decision.get()));
		}
		catch (ActionNotPendingException ex) {
			// A second click or a second person came too late, and nothing is paid again.
			return ResponseEntity.status(HttpStatus.CONFLICT)
				.body(Outcome.of("Your decision came too late. ", this.approvals.find(id).orElseThrow()));
		}
		catch (NoSuchElementException ex) {
			throw new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no such refund.", ex);
		}
	}

	record Denial(@NotBlank @Size(max = 200) String reason) {
	}

	record Settlement(@NotNull Boolean paid) {
	}

	record Outcome(State state, String detail) {

		static Outcome of(String remark, ToolAction action) {
			return new Outcome(action.state(), remark + RefundNotes.describe(action));
		}

	}

	record Books(List<Waiting> waiting, List<Unfinished> unfinished, List<Paid> paid, List<Balance> orders) {
	}

	record Waiting(String id, String refund, String reason) {

		static Waiting of(ToolAction action) {
			return new Waiting(action.id(), Refund.of(action.arguments()).inWords(), action.reason());
		}

	}

	record Unfinished(String id, String text) {

		static Unfinished of(ToolAction action) {
			return new Unfinished(action.id(), RefundNotes.describe(action));
		}

	}

	record Paid(String order, String amount, Instant at) {

		static Paid of(Payment payment) {
			return new Paid(payment.orderNumber(), Euros.format(payment.amount()), payment.paidAt());
		}

	}

	record Balance(String order, String goods, String total, String left) {

		static Balance of(Order order) {
			return new Balance(order.number(), order.goods(), Euros.format(order.total()), Euros.format(order.left()));
		}

	}

}
