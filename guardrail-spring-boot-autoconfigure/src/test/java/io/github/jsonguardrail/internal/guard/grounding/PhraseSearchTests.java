package io.github.jsonguardrail.internal.guard.grounding;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class PhraseSearchTests {

	@Test
	void reportsTheOccurrencesThatStartsWithFindsUntilAPhraseIsDropped() {
		Random random = new Random(7);
		for (int round = 0; round < 1000; round++) {
			String text = word(random, 40);
			List<String> phrases = Stream.generate(() -> word(random, 6)).limit(12).toList();
			List<List<Integer>> found = Stream.<List<Integer>>generate(ArrayList::new).limit(12).toList();
			new PhraseSearch(phrases).scan(text, 0, text.length(), (phrase, start) -> {
				found.get(phrase).add(start);
				return found.get(phrase).size() <= phrase;
			});
			for (int i = 0; i < phrases.size(); i++) {
				String phrase = phrases.get(i);
				assertThat(found.get(i)).isEqualTo(IntStream.range(0, text.length())
					.filter((start) -> text.startsWith(phrase, start))
					.limit(i + 1)
					.boxed()
					.toList());
			}
		}
	}

	private static String word(Random random, int bound) {
		return random.ints(random.nextInt(1, bound), 'a', 'c')
			.mapToObj(Character::toString)
			.collect(Collectors.joining());
	}

}
