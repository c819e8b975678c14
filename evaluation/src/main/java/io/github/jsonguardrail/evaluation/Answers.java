package io.github.jsonguardrail.evaluation;

import java.time.LocalDate;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.langchain4j.model.output.structured.Description;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The types that the tasks ask for. Properties are marked as required for LangChain4j,
 * and ordered for Spring AI, which would sort them. Each library has its own booking,
 * with the constraints in the form that it reads.
 */
final class Answers {

	private static final String ROOM = "^[A-Z][0-9]{2}$";

	static final String NONE = "null if there is none";

	private Answers() {
	}

	@JsonPropertyOrder({ "name", "age", "city" })
	record Person(@JsonProperty(required = true) String name, @JsonProperty(required = true) int age,
			@JsonProperty(required = true) String city) {
	}

	@JsonPropertyOrder({ "name", "city" })
	record Guest(@JsonProperty(required = true) String name, @JsonProperty(required = true) String city) {
	}

	record Booking(@JsonProperty(required = true) Guest guest, @JsonProperty(required = true) LocalDate arrival,
			@JsonProperty(required = true) @Min(1) @Max(30) int nights,
			@JsonProperty(required = true) @Pattern(regexp = ROOM) String room) {
	}

	record DescribedBooking(@JsonProperty(required = true) Guest guest,
			@JsonProperty(required = true) LocalDate arrival,
			@JsonProperty(required = true) @Description("at least 1; at most 30") int nights,
			@JsonProperty(required = true) @Description("matches " + ROOM) String room) {
	}

	@JsonPropertyOrder({ "guest", "arrival", "nights", "room" })
	record SchemaBooking(Guest guest, LocalDate arrival, @Schema(minimum = "1", maximum = "30") int nights,
			@Schema(pattern = ROOM) String room) {
	}

	record Score(@JsonProperty(required = true) String player, @JsonProperty(required = true) int points) {
	}

	enum Topic {

		BILLING, DELIVERY, LOGIN

	}

	record Contact(@JsonProperty(required = true) String name, @JsonProperty(required = true) String phone) {
	}

	/**
	 * Wraps a list for the peers, as the next two records wrap an enum and an optional.
	 */
	record Scores(@JsonProperty(required = true) List<Score> scores) {
	}

	record Classification(@JsonProperty(required = true) Topic topic) {
	}

	record Lookup(@Description(NONE) @Schema(description = NONE, nullable = true,
			requiredMode = Schema.RequiredMode.REQUIRED) @Nullable Contact contact) {
	}

}
