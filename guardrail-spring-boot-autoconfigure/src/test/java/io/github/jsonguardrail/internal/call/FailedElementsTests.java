package io.github.jsonguardrail.internal.call;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.Contact;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

/** An element that passed is never lost, doubled or moved. Those above 90 fail. */
class FailedElementsTests {

	private static final String WHOLE_LIST = "Now answer with the whole list";

	private static final JsonExtractorOutputGuardrail<List<Integer>> NUMBERS = JsonExtractorOutputGuardrail
		.<List<Integer>>builder(Types.NUMBERS)
		.retryFailedElements(true)
		.rule((numbers, context) -> IntStream.range(0, numbers.size())
			.filter((i) -> numbers.get(i) != null && numbers.get(i) > 90)
			.forEach((i) -> context.reject("[" + i + "]", "too large")))
		.build();

	/** The answer to a request for the whole list, which no join can make. */
	private static final List<Integer> AFRESH = List.of(-1);

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			[10,99]       | [20]             | [10, 20]
			[10,99]       | [null]           | [10]
			[10,99]       | []               | [10]
			[10,99,30,98] | [null,40]        | [10, 30, 40]
			[10,99,30]    | [10,20,30]       | [10, 20, 30]
			[10,99,30]    | [10,30]          | [10, 30]
			[10,99,30]    | [1]              | [10, 1, 30]
			[10,99,30]    | It is [20].      | [10, 20, 30]
			""")
	void answerWithOneReadingIsJoined(String first, String second, String joined) {
		assertThat(NUMBERS.chat(new ScriptedModel(first, second, AFRESH.toString()), "q")).hasToString(joined);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			[10,99]       | [10]
			[10,99]       | [10.0]
			[10,99]       | ["10"]
			[10,99]       | [20,30]
			[10,99]       | [10,10]
			[10,99,30]    | [20,10,30]
			[10,99,30]    | [10,20]
			[10,99,30]    | [30,20,10]
			[10,99,30]    | [1]: 20
			[10,99,30]    | Element [2] is 20
			[10,99,30]    | ["$[1]: 20"]
			[10,99,30]    | {"1": 20}
			[10,99,98]    | [20]
			[10,99,98]    | [10,20]
			[10,99,98]    | Sorry.
			""")
	void anyOtherAnswerLeadsToTheWholeList(String first, String second) {
		ScriptedModel model = new ScriptedModel(first, second, AFRESH.toString());
		assertThat(NUMBERS.chat(model, "q")).isEqualTo(AFRESH);
		assertThat(model.texts(2).get(1)).isEqualTo(first);
		assertThat(model.texts(2).get(2)).contains("too large", WHOLE_LIST).doesNotContain("leave them out");
	}

	@Test
	void elementThatPassedIsKnownInAnotherSpellingAndKeptAsItWas() {
		JsonExtractorOutputGuardrail<List<Contact>> contacts = JsonExtractorOutputGuardrail
			.<List<Contact>>builder(new TypeReference<List<Contact>>() {
			}.getType())
			.retryFailedElements(true)
			.build();
		ScriptedModel model = new ScriptedModel("[{\"name\":\"Ann Li\"},{\"name\":[]}]",
				"[{\"phone\": null, \"name\": \"ann  li\"}, {\"name\":\"Bo\"}]");
		assertThat(contacts.chat(model, "q")).containsExactly(new Contact("Ann Li", null), new Contact("Bo", null));
	}

	@Test
	void nullHasTwoReadingsWhereAnElementMayBeNull() {
		ScriptedModel model = new ScriptedModel("[10,\"x\"]", "[null]", "[10,null]");
		JsonExtractorOutputGuardrail<List<Optional<Integer>>> numbers = JsonExtractorOutputGuardrail
			.<List<Optional<Integer>>>builder(new TypeReference<List<Optional<Integer>>>() {
			}.getType())
			.addModule(new Jdk8Module())
			.retryFailedElements(true)
			.build();
		assertThat(numbers.chat(model, "q")).containsExactly(Optional.of(10), Optional.empty());
		assertThat(model.texts(2).get(2)).contains(WHOLE_LIST);
	}

	@Test
	void elementsThatPassedSurviveAnyAnswer() {
		Random random = new Random(16);
		Map<Boolean, Integer> joins = new HashMap<>();
		for (int run = 0; run < 4000; run++) {
			List<Integer> first = new ArrayList<>(List.of(10 + random.nextInt(4), 91 + random.nextInt(9)));
			random.ints(random.nextInt(5), 0, 6).forEach((n) -> first.add((n < 4) ? 10 + n : 90 + n));
			Collections.shuffle(first, random);
			List<Integer> passed = first.stream().filter((n) -> n <= 90).toList();
			List<Integer> answer = answerTo(first, random);
			String text = (random.nextInt(8) == 0) ? "[" + random.nextInt(first.size()) + "]: 20" : answer.toString();
			ScriptedModel model = new ScriptedModel(first.toString(), text, AFRESH.toString());
			List<Integer> result = NUMBERS.chat(model, "q");
			joins.merge(model.requests().size() == 2, 1, Integer::sum);
			if (model.requests().size() == 2) {
				// Each element that passed is where it was, and each that failed has been
				// replaced by a new value or is gone.
				String form = first.stream().map((n) -> (n <= 90) ? n + "," : "(2\\d,)?").collect(Collectors.joining());
				assertThat(result.stream().map((n) -> n + ",").collect(Collectors.joining()))
					.as("%s then %s", first, text)
					.matches(form);
				assertThat(result.stream().filter((n) -> !passed.contains(n))).as("%s then %s", first, text)
					.containsExactlyElementsOf(
							answer.stream().filter((n) -> n != null && !passed.contains(n)).toList());
			}
			else {
				assertThat(model.texts(2).get(2)).as("%s then %s", first, text).contains(WHOLE_LIST);
			}
		}
		assertThat(joins.values()).hasSize(2).allMatch((count) -> count > 1000);
	}

	/**
	 * Returns the corrections or the whole list, with what a careless model does to them.
	 */
	private static List<Integer> answerTo(List<Integer> first, Random random) {
		boolean whole = random.nextBoolean();
		List<Integer> answer = new ArrayList<>();
		for (Integer element : first) {
			if (element > 90) {
				answer.add((random.nextInt(5) == 0) ? null : 20 + random.nextInt(10));
			}
			else if (whole) {
				answer.add(element);
			}
		}
		int place = random.nextInt(answer.size());
		Integer passed = first.stream().filter((n) -> n <= 90).findFirst().orElseThrow();
		switch (random.nextInt(9)) {
			case 0 -> answer.remove(place);
			case 1 -> answer.add(place, passed);
			case 2 -> answer.set(place, passed);
			case 3 -> answer.add(place, 20 + random.nextInt(10));
			case 4 -> Collections.shuffle(answer, random);
			default -> {
			}
		}
		return answer;
	}

}
