package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.support.Replies;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

class AnswerLocationTests {

	@Test
	void eachValueIsFoundAsItWasWritten() {
		assertThat(written(City.class, null, "So: {`n\\u0061me`: `Osl\\u006f`, `zips`: [ 1.0 , null ]} Bye."))
			.containsOnly(entry("$", "{`n\\u0061me`: `Osl\\u006f`, `zips`: [ 1.0 , null ]}"),
					entry("$.name", "`Osl\\u006f`"), entry("$.zips", "[ 1.0 , null ]"), entry("$.zips[0]", "1.0"),
					entry("$.zips[1]", "null"));
	}

	@Test
	void draftsAndReasoningAreNotTheAnswer() {
		String reply = Replies.json("<think>{`name`: `Oslo`}</think>{`name`: `Oslo`} Final answer: {`name`: `Oslo`}");
		JsonSlice name = read(City.class, null, reply).location().root().parts().get(0).written();
		assertThat(name.start()).isEqualTo(reply.lastIndexOf("\"Oslo\""));
	}

	@Test
	void repairDoesNotMoveAValue() {
		assertThat(written(City.class, null, "{name: `the `old` town`, // a town\n 'zips'：[1\n2, None,],}"))
			.contains(entry("$.name", "`the `old` town`"), entry("$.zips[1]", "2"), entry("$.zips[2]", "None"))
			.hasSize(6);
	}

	@ParameterizedTest
	@ValueSource(strings = { "{`items`: [7, 8]}", "Here: {`items`: [7, 8]}", "{items: [7, 8]}", "{`values`: [7, 8]}",
			"[7, 8]" })
	void pathsLeaveOutAnEnvelope(String reply) {
		assertThat(written(int[].class, "items", reply)).containsOnly(entry("$", "[7, 8]"), entry("$[0]", "7"),
				entry("$[1]", "8"));
	}

	@Test
	void answerInAStringOrAloneIsOneValue() {
		assertThat(written(City.class, null, "`{\\`name\\`: \\`Oslo\\`}`"))
			.containsOnly(entry("$", "`{\\`name\\`: \\`Oslo\\`}`"));
		assertThat(written(Boolean.class, null, "<think>no</think>\n**Yes**\n")).containsOnly(entry("$", "**Yes**"));
		assertThat(written(Integer.class, null, "So it is \\boxed{42}.")).containsOnly(entry("$", "\\boxed{42}"));
	}

	private static Map<String, String> written(Type type, String envelope, String reply) {
		Map<String, String> written = new HashMap<>();
		collect(JsonPath.ROOT, read(type, envelope, Replies.json(reply)).location().root(), written);
		return written;
	}

	private static void collect(JsonPath path, AnswerLocation.Value value, Map<String, String> written) {
		written.put(path.toString(), value.written().json().replace('"', '`'));
		for (int i = 0; i < value.parts().size(); i++) {
			AnswerLocation.Value part = value.parts().get(i);
			collect((part.key() != null) ? path.key(part.key()) : path.index(i), part, written);
		}
	}

	private static Candidate read(Type type, String envelope, String reply) {
		Findings findings = new Findings();
		Candidate answer = new ReplyReader(BoundType.of(type, List.of(), 64), new ReadOptions(false, true, 1000, 64))
			.read(reply, new RequestedFormat(envelope, Set.of()), findings);
		assertThat(findings.problems()).isEmpty();
		return answer;
	}

	record City(String name, List<Integer> zips) {
	}

}
