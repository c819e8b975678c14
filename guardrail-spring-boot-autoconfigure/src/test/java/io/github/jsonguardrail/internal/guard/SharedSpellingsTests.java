package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.guard.grounding.Spellings;
import io.github.jsonguardrail.internal.shape.Shape.Scalar;
import io.github.jsonguardrail.internal.shape.Slot;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class SharedSpellingsTests {

	@Test
	void spellingsInUseStayAndTheOthersAreForgotten() {
		Spellings used = spellingsOf(List.of());
		Spellings unused = spellingsOf(variant(0));
		assertThat(spellingsOf(variant(0))).isSameAs(unused);
		IntStream.rangeClosed(1, 32).forEach((number) -> {
			spellingsOf(variant(number));
			assertThat(spellingsOf(List.of())).isSameAs(used);
		});
		assertThat(spellingsOf(variant(0))).isNotSameAs(unused);
	}

	private static Spellings spellingsOf(List<Locale> locales) {
		Slot text = Slot.of(Scalar.of(Scalar.JsonType.STRING)).withVerbatim(true);
		return VerbatimCheck.of(new ObjectMapper(), text, locales).spellings();
	}

	private static List<Locale> variant(int number) {
		return List.of(Locale.forLanguageTag("en-x-test" + number));
	}

}
