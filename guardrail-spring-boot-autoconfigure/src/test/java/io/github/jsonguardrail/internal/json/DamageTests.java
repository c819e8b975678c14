package io.github.jsonguardrail.internal.json;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.Item;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A valid answer with one slip in it gives the original value or a rejection, and never
 * another value.
 */
@Tag("slow")
class DamageTests {

	private static final long SEED = 20240229;

	private static final int TRIES = Integer.getInteger("tries", 1500);

	private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

	private static final String STRING = "\"(?:[^\"\\\\]|\\\\.)*+\"";

	private static final Pattern TOKEN = Pattern.compile(STRING + "|[\\w-]+|\\S");

	private static final List<String> ORDINARY = List.of("fjord", "the \"big\" one", "two\nlines", "snake_case", "ø",
			"a, b", "so: yes", "(sic)");

	private static final List<String> TRICKY = List.of("\"", "\"", "'", "“", "”", ",", ":", "}", "]", "{", "[", " ",
			"\n", "//", "/*", "# ", "\\(", "\\frac", "\\docs", "a", "1", "，", "\"note\":", "\"x\"", "True", "_");

	private static final List<String> WRAPPERS = List.of("%s", "Here:\n```json\n%s\n```\nAnything else?",
			"<think>{\"title\":\"draft\"}</think>%s");

	private final JsonExtractorOutputGuardrail<Object> guardrail = Replies.guardrail(Report.class, "repair");

	private final Random random = new Random(SEED);

	@ParameterizedTest
	@EnumSource
	void damagedAnswerGivesItsValueOrNone(Damage damage) throws IOException {
		int ordinary = 0;
		int mended = 0;
		for (int i = 0; i < TRIES; i++) {
			boolean tricky = i % 3 > 0;
			Report value = new Report(text(tricky), List.of(text(tricky), text(tricky)), this.random.nextBoolean(),
					List.of(new Item(i), new Item(-i)), text(tricky));
			String damaged = damage.apply(JSON.writerWithDefaultPrettyPrinter().writeValueAsString(value), this.random);
			if (damage.token != null && isJson(damaged)) {
				// No reader can know that valid JSON was meant otherwise.
				continue;
			}
			Object read = Replies.read(this.guardrail, pick(WRAPPERS).formatted(damaged));
			assertThat(read).as(damaged).isIn(value, null);
			ordinary += tricky ? 0 : 1;
			mended += (!tricky && read != null) ? 1 : 0;
		}
		assertThat(ordinary).isGreaterThan(30);
		assertThat(mended).isGreaterThanOrEqualTo((int) (damage.mendedShare * ordinary));
	}

	private String text(boolean tricky) {
		return Stream.generate(() -> pick(tricky ? TRICKY : ORDINARY))
			.limit(1 + this.random.nextInt(tricky ? 5 : 3))
			.collect(Collectors.joining(tricky ? "" : " "));
	}

	private String pick(List<String> choices) {
		return choices.get(this.random.nextInt(choices.size()));
	}

	private static boolean isJson(String text) {
		try {
			return JSON.readTree(text) != null;
		}
		catch (IOException ex) {
			return false;
		}
	}

	private static String inside(String string) {
		return string.substring(1, string.length() - 1);
	}

	private static String rawQuotes(String string) {
		return inside(string).replace("\\\"", "\"");
	}

	/**
	 * Matches the strings that other quotes do not turn into two good ones, which no
	 * reader could tell from two that were meant.
	 */
	private static String withoutSeam(String quote) {
		return "(?!.*" + quote + " *[,，] *" + quote + ")" + STRING;
	}

	record Report(String title, List<String> tags, boolean done, List<Item> items, String note) {
	}

	enum Damage {

		TRAILING_COMMA("[}\\]]", 1, (closer) -> "," + closer),

		MISSING_COMMA(",", 0.6, (comma) -> ""),

		MISSING_COMMA_AT_LINE_END(",", 1, (comma) -> "\n"),

		FULL_WIDTH("[,:{}\\[\\]]", 1, (delimiter) -> Character.toString(delimiter.charAt(0) + 0xFEE0)),

		COMMENT(",", 1, (comma) -> ", // a remark\n"),

		BARE_KEY("\"(?:title|tags|done|items|id|note)\"", 1, DamageTests::inside),

		PYTHON_LITERAL("true|false", 1, (literal) -> literal.equals("true") ? "True" : "False"),

		SINGLE_QUOTES(withoutSeam("'"), 1, (string) -> "'" + rawQuotes(string) + "'"),

		CURLY_QUOTES(withoutSeam("[“”]"), 0.95, (string) -> "“" + rawQuotes(string) + "”"),

		TRIPLE_QUOTES(STRING, 1, (string) -> "\"\"\"" + rawQuotes(string) + "\"\"\""),

		// Two quotes at the start would make a good string in triple quotes.
		INNER_QUOTES("(?!\"\\\\\"\\\\\")(?=.*\\\\\")" + withoutSeam("\\\\\""), 0.4,
				(string) -> '"' + rawQuotes(string) + '"'),

		RAW_LINE_BREAK(".*\\\\n.*", 1, (string) -> string.replace("\\n", "\n")),

		STRAY_BACKSLASH(STRING, 0, (string) -> string.replace("\\\\", "\\").replace("ø", "\\xf8")),

		MARKDOWN_ESCAPE(".*_.*", 0, (string) -> string.replace("_", "\\_")),

		CURLY_CLOSER(STRING, 0, (string) -> '"' + inside(string) + '”'),

		MISSING_QUOTE(STRING, 0, (string) -> '"' + inside(string)),

		EARLY_CLOSER(",", 0, (comma) -> "}"),

		MISSING_BRACKET("[{}\\[\\]]", 0, (bracket) -> ""),

		ELISION("\"done\"", 0, (key) -> "// more fields\n" + key),

		QUOTED_ANSWER(1, (json) -> new TextNode(json).toString()),

		WRAPPED_ANSWER(1, (json) -> "{\"report\": " + json + "}");

		/** The tokens of which one is changed, or null where the whole answer is. */
		private final Pattern token;

		/** The least share of the answers with ordinary text that must be mended. */
		private final double mendedShare;

		private final UnaryOperator<String> change;

		Damage(String token, double mendedShare, UnaryOperator<String> change) {
			this.token = Pattern.compile(token);
			this.mendedShare = mendedShare;
			this.change = change;
		}

		Damage(double mendedShare, UnaryOperator<String> change) {
			this.token = null;
			this.mendedShare = mendedShare;
			this.change = change;
		}

		String apply(String json, Random random) {
			if (this.token == null) {
				return this.change.apply(json);
			}
			List<MatchResult> places = TOKEN.matcher(json)
				.results()
				.filter((found) -> this.token.matcher(found.group()).matches())
				.toList();
			if (places.isEmpty()) {
				return json;
			}
			MatchResult found = places.get(random.nextInt(places.size()));
			return json.substring(0, found.start()) + this.change.apply(found.group()) + json.substring(found.end());
		}

	}

}
