package io.github.jsonguardrail.sample.desk;

import java.util.List;

import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.sample.desk.ConversationLog.Line;
import io.github.jsonguardrail.sample.model.ModelFailures;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;

import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.ErrorResponseException;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * The customer's side of the screen.
 */
@RestController
@RequestMapping("/desk/conversation")
@Profile("web")
class ConversationController {

	private final Conversations conversations;

	private final ConversationLog log;

	ConversationController(Conversations conversations, ConversationLog log) {
		this.conversations = conversations;
		this.log = log;
	}

	@GetMapping
	List<Line> lines() {
		return this.log.linesOf(SupportDesk.CUSTOMER);
	}

	@PostMapping
	void send(@Valid @RequestBody Message message) {
		try {
			this.conversations.send(SupportDesk.CUSTOMER, message.text().strip());
		}
		catch (OutputGuardrailException ex) {
			throw failure(
					ProblemDetail.forStatusAndDetail(HttpStatus.UNPROCESSABLE_CONTENT,
							"The desk gave up, since its refund was stopped. Write the order and the amount again."),
					ex);
		}
		catch (RuntimeException ex) {
			throw failure(ModelFailures.describe(ex), ex);
		}
	}

	private static ErrorResponseException failure(ProblemDetail problem, Throwable cause) {
		return new ErrorResponseException(HttpStatus.valueOf(problem.getStatus()), problem, cause);
	}

	@DeleteMapping
	void clear() {
		this.conversations.clear(SupportDesk.CUSTOMER);
	}

	record Message(@NotBlank @Size(max = 2000) String text) {
	}

}
