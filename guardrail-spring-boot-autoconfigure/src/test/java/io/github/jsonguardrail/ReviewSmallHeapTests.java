package io.github.jsonguardrail;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Replies within {@code max-length} get their evidence and doubts in a JVM of their own,
 * with a 512 MB heap.
 */
@Tag("slow")
class ReviewSmallHeapTests {

	private static final int MANY = 1_999_000;

	@Test
	void evidenceAndDoubtsOfTheLongestRepliesFitASmallHeap() throws Exception {
		Process process = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
				"-Xmx512m", "-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path"),
				ReviewSmallHeapTests.class.getName())
			.redirectErrorStream(true)
			.start();
		String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
		assertThat(process.waitFor()).as(output).isZero();
	}

	public static void main(String[] args) {
		String longKey = "{\"" + "k".repeat(40_000) + "\":" + list(20_000, (i) -> "\"lamp\"") + "}";
		assertThat(reader(1, longKey).grouped("a lamp").evidence().size()).isEqualTo(20_000);
		assertLimited(reader(1, longKey).grouped("a chair"));

		String sevens = list(MANY, (i) -> "7");
		assertLimited(reader(1, sevens).quoted("8"));
		assertThat(reader(1, sevens).quoted("7").evidence().size()).isEqualTo(MANY);

		assertLimited(reader(2, sevens, list(MANY, (i) -> "8")).numbers("any"));
		assertLimited(
				reader(2, list(300_000, (i) -> "[[" + i + "]]"), list(300_000, (i) -> "[[-" + i + "]]")).nested("any"));
	}

	private static void assertLimited(Checked<?> answer) {
		assertThat(answer.doubts()).hasSize(1001).map(Problem::path).endsWith("$");
	}

	private static String list(int size, IntFunction<String> element) {
		return IntStream.range(0, size).mapToObj(element).collect(Collectors.joining(",", "[", "]"));
	}

	private static Reader reader(int samples, Object... replies) {
		return Starter.guard(Reader.class, new ScriptedModel(replies), "guardrail.defaults.max-attempts=1",
				"guardrail.defaults.review.samples=" + samples);
	}

	@JsonGuardrail
	interface Reader {

		Checked<Map<String, List<@Verbatim String>>> grouped(String text);

		@Verbatim
		Checked<List<Integer>> quoted(String text);

		Checked<int[]> numbers(String text);

		Checked<int[][][]> nested(String text);

	}

}
