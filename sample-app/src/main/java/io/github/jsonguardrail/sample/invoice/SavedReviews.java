package io.github.jsonguardrail.sample.invoice;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleQuery;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.ScopedExamples;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Keeps what a person has reviewed. It is an {@link ExampleSource} bean, so the starter
 * shows the model the nearest reviews before each reading.
 */
@Component
class SavedReviews implements ExampleSource<Invoice> {

	/**
	 * The sample keeps the books of one company. With several, the scope must come from
	 * the call, so that one's invoices never reach another's prompt.
	 */
	private static final String COMPANY = "ours";

	private final ScopedExamples<String, Invoice> examples = new ScopedExamples<>((query) -> COMPANY);

	private final JdbcClient database;

	private final JsonMapper json;

	SavedReviews(JdbcClient database, JsonMapper json) {
		this.database = database;
		this.json = json;
		all().forEach((review) -> this.examples.add(COMPANY, new Example<>(review.text(), review.invoice())));
	}

	/** Returns the reviews, oldest first. */
	List<SavedReview> all() {
		return this.database.sql("SELECT id, text, invoice FROM review ORDER BY saved")
			.query((row, number) -> new SavedReview(row.getObject("id", UUID.class), row.getString("text"),
					this.json.readValue(row.getString("invoice"), Invoice.class)))
			.list();
	}

	/** Saves a review, in place of any earlier one of the same text. */
	synchronized void save(String text, Invoice invoice) {
		UUID id = UUID.nameUUIDFromBytes(text.replaceAll("(?U)\\s+", " ").strip().getBytes(StandardCharsets.UTF_8));
		this.database.sql("MERGE INTO review (id, text, invoice, saved) KEY (id) VALUES (?, ?, ?, CURRENT_TIMESTAMP)")
			.params(id, text, this.json.writeValueAsString(invoice))
			.update();
		this.examples.add(COMPANY, new Example<>(text, invoice));
	}

	synchronized void delete(UUID id) {
		this.database.sql("SELECT text FROM OLD TABLE (DELETE FROM review WHERE id = ?)")
			.param(id)
			.query(String.class)
			.optional()
			.ifPresent((text) -> this.examples.remove(COMPANY, text));
	}

	@Override
	public List<Example<Invoice>> nearest(ExampleQuery query) {
		return this.examples.nearest(query);
	}

	record SavedReview(UUID id, String text, Invoice invoice) {
	}

}
