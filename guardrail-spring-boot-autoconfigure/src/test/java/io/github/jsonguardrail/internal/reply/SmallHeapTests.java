package io.github.jsonguardrail.internal.reply;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types;
import io.github.jsonguardrail.support.Types.City;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Replies as long as {@code max-length} allows are read in a JVM of their own, with a 128
 * MB heap.
 */
@Tag("slow")
class SmallHeapTests {

	private static final int MAX_LENGTH = 4_000_000;

	@Test
	void longestRepliesFitASmallHeap() throws Exception {
		Process process = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
				"-Xmx128m", "-cp", System.getProperty("java.class.path"), SmallHeapTests.class.getName())
			.redirectErrorStream(true)
			.start();
		String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
		assertThat(process.waitFor()).as(output).isZero();
	}

	public static void main(String[] args) {
		for (String option : List.of("default", "strict", "repair")) {
			assertThat(Replies.read(Types.CITIES, fill("Here: [", "{\"name\":\"✓\"},", "{\"name\":\"\"}]"), option))
				.isNotNull();
			assertThat(Replies.read(City.class, fill("{\"name\":\"", "✓", "\"}"), option)).isNotNull();
			assertThat(Replies.read(City.class, fill("", "{\"name\":\"a\"} ", ""), option)).isNotNull();
			assertThat(Replies.read(Types.CITIES, fill("[", "{name:'✓',},", "]"), option) != null)
				.isEqualTo(option.equals("repair"));
			for (String hostile : List.of("[]", "{a}", "{\"x\":", "\"{", "<think>", "[", "{name:}", "```\n")) {
				assertThat(Replies.read(City.class, fill("", hostile, ""), option)).isNull();
			}
		}
		for (String number : List.of("1e99999,", "1e999,")) {
			assertThat(Replies.problems(BigInteger[].class, fill("[", number, "1]"))).extracting(Problem::kind)
				.containsOnly(Problem.Kind.LIMIT_EXCEEDED);
		}
		assertThat(Replies.problems(Batch.class, fill("{\"parts\":[", "{\"n\":0},", "{\"n\":0}]}")))
			.extracting(Problem::kind)
			.containsOnly(Problem.Kind.CONSTRAINT);
	}

	private static String fill(String start, String repeated, String end) {
		return start + repeated.repeat((MAX_LENGTH - start.length() - end.length()) / repeated.length()) + end;
	}

	record Batch(List<@Valid Part> parts) {
	}

	record Part(@Min(1) int n) {
	}

}
