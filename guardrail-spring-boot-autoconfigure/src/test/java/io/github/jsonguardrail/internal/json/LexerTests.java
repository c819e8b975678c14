package io.github.jsonguardrail.internal.json;

import java.util.List;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class LexerTests {

	@Test
	void numbersAreThoseOfJsonsGrammar() {
		List<String> words = List.of("");
		for (int length = 1; length <= 5; length++) {
			words = words.stream().flatMap((word) -> "-+07.eE".chars().mapToObj((c) -> word + (char) c)).toList();
			assertThat(words).filteredOn((word) -> new Lexer(word + ",").next(0) == Token.NUMBER)
				.isNotEmpty()
				.isEqualTo(words.stream().filter(JsonText.NUMBER.asMatchPredicate()).toList());
		}
	}

}
