package io.github.jsonguardrail.internal.guard.grounding;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

import org.junit.jupiter.params.provider.Arguments;

/**
 * Reads the tables of this package's tests, in which {@code \n} stands for a line break
 * and a passage is marked as in {@code a ⟦b⟧ c}.
 */
final class Rows {

	private static final Map<List<Locale>, Spellings> SPELLINGS = new ConcurrentHashMap<>();

	private Rows() {
	}

	/** Loads the words of some locales once for all tests. */
	static Spellings spellings(List<Locale> locales) {
		return SPELLINGS.computeIfAbsent(locales, Spellings::new);
	}

	static Stream<Arguments> of(String table) {
		return Stream.of(table.split("\n"))
			.map((row) -> Arguments.of((Object[]) row.replace("\\n", "\n").split(" \\| ")));
	}

	static String unmarked(String marked) {
		return marked.replace("⟦", "").replace("⟧", "");
	}

	static String mark(Passage passage) {
		return (passage != null)
				? new StringBuilder(passage.source()).insert(passage.end(), '⟧').insert(passage.start(), '⟦').toString()
				: "not found";
	}

}
