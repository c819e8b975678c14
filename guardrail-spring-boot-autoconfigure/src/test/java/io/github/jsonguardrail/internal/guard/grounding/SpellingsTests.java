package io.github.jsonguardrail.internal.guard.grounding;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class SpellingsTests {

	@Test
	void spellingsInUseStayAndTheOthersAreForgotten() {
		Spellings used = Spellings.of(List.of());
		Spellings unused = Spellings.of(variant(0));
		assertThat(Spellings.of(variant(0))).isSameAs(unused);
		IntStream.rangeClosed(1, 32).forEach((number) -> {
			Spellings.of(variant(number));
			assertThat(Spellings.of(List.of())).isSameAs(used);
		});
		assertThat(Spellings.of(variant(0))).isNotSameAs(unused);
	}

	private static List<Locale> variant(int number) {
		return List.of(Locale.forLanguageTag("en-x-test" + number));
	}

}
