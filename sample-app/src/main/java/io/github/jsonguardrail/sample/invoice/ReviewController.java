package io.github.jsonguardrail.sample.invoice;

import java.util.List;
import java.util.UUID;

import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.sample.invoice.SavedReviews.SavedReview;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;

import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/**
 * Checks a person's corrections with the guardrail bean that checks the model, and saves
 * them.
 */
@RestController
@Profile("web")
class ReviewController {

	private final JsonExtractorOutputGuardrail<Invoice> guardrail;

	private final SavedReviews reviews;

	ReviewController(JsonExtractorOutputGuardrail<Invoice> guardrail, SavedReviews reviews) {
		this.guardrail = guardrail;
		this.reviews = reviews;
	}

	@PostMapping("/invoices/checks")
	Checked<Invoice> check(@Valid @RequestBody Review review) {
		return this.guardrail.checkValue(review.invoice(), review.text());
	}

	/**
	 * A doubt is for the person to settle, so only a rejection prevents the saving.
	 */
	@PostMapping("/invoices/reviews")
	Checked<Invoice> save(@Valid @RequestBody Review review) {
		Checked<Invoice> checked = check(review);
		this.reviews.save(review.text(), checked.value());
		return checked;
	}

	@GetMapping("/invoices/reviews")
	List<SavedReview> saved() {
		return this.reviews.all();
	}

	@DeleteMapping("/invoices/reviews/{id}")
	void delete(@PathVariable UUID id) {
		this.reviews.delete(id);
	}

	@ExceptionHandler
	ProblemDetail rejected(InvalidReplyException ex) {
		ProblemDetail detail = ProblemDetail.forStatusAndDetail(HttpStatus.UNPROCESSABLE_CONTENT,
				"Some values must be corrected first.");
		detail.setProperty("problems", ex.problems());
		return detail;
	}

	record Review(@NotBlank @Size(max = ReadingController.MAX_TEXT_LENGTH) String text, @NotNull Invoice invoice) {
	}

}
