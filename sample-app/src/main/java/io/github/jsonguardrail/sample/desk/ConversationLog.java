package io.github.jsonguardrail.sample.desk;

import java.util.List;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Each customer's conversation as people read it. Notes are written by the application
 * and never by the model, so they say what really happened.
 */
@Repository
class ConversationLog {

	private static final int NOTES_FOR_THE_MODEL = 10;

	private final JdbcClient database;

	ConversationLog(JdbcClient database) {
		this.database = database;
	}

	void add(String customer, Speaker speaker, String text) {
		this.database.sql("INSERT INTO conversation_line (customer, speaker, text) VALUES (?, ?, ?)")
			.params(customer, speaker.name(), text)
			.update();
	}

	void note(String customer, String text) {
		add(customer, Speaker.NOTE, text);
	}

	List<Line> linesOf(String customer) {
		return this.database.sql("SELECT * FROM conversation_line WHERE customer = ? ORDER BY id")
			.param(customer)
			.query(Line.class)
			.list();
	}

	/** Returns the latest notes, one on each line. */
	String latestNotesOf(String customer) {
		List<String> notes = linesOf(customer).stream()
			.filter((line) -> line.speaker() == Speaker.NOTE)
			.map(Line::text)
			.toList();
		return notes.isEmpty() ? "None."
				: String.join("\n", notes.subList(Math.max(0, notes.size() - NOTES_FOR_THE_MODEL), notes.size()));
	}

	void clear(String customer) {
		this.database.sql("DELETE FROM conversation_line WHERE customer = ?").param(customer).update();
	}

	enum Speaker {

		CUSTOMER, DESK, NOTE

	}

	record Line(long id, Speaker speaker, String text) {
	}

}
