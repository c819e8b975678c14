package io.github.jsonguardrail.support;

import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/**
 * Real model replies with labels, from the folder that the {@code shared.dir} property
 * names.
 */
public final class Corpus {

	public static final Map<String, Type> SHAPES = Map.of("person", Person.class, "reasoning_answer",
			ReasonedAnswer.class, "sentiment", Sentiment.class, "zebra_solution", ZebraSolution.class, "user_list",
			new TypeReference<List<User>>() {
			}.getType(), "function_args", new TypeReference<Map<String, Object>>() {
			}.getType());

	private static final ObjectMapper PLAIN = new ObjectMapper();

	/** Labelled repairable, though its comments stand for data that was left out. */
	private static final String MISLABELLED = "function_args-efcfd5f187";

	private Corpus() {
	}

	/**
	 * Returns a file or folder in the shared folder. The test is skipped where no shared
	 * folder is given, and fails where the data is missing or empty.
	 */
	public static Path shared(String name) {
		String folder = System.getProperty("shared.dir", "");
		assumeTrue(!folder.isBlank(), "needs -Dshared.dir");
		Path path = Path.of(folder, name);
		String description = "The data that -Dshared.dir should hold";
		if (Files.isDirectory(path)) {
			assertThat(path).as(description).isNotEmptyDirectory();
		}
		else {
			assertThat(path).as(description).isNotEmptyFile();
		}
		return path;
	}

	public static List<Sample> samples() throws IOException {
		return PLAIN.readerFor(Sample.class)
			.without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
			.<Sample>readValues(shared("replies/replies.jsonl").toFile())
			.readAll();
	}

	/**
	 * Scores a reader, which gives null for a rejection. A broken reply has no labelled
	 * value, so what repair makes of it is off unless the reply {@link Sample#spells
	 * spells} it.
	 */
	public static Score score(boolean repair, Function<Sample, Object> reader) throws IOException {
		Score score = new Score(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
		for (Sample sample : samples()) {
			Object expected = sample.expected(repair);
			Object actual = reader.apply(sample);
			if (expected != null) {
				(expected.equals(actual) ? score.right() : score.missed()).add(sample.id());
			}
			if (actual != null && !actual.equals(expected)) {
				((repair && sample.label().equals("broken") && sample.spells(actual)) ? score.mended() : score.off())
					.add(sample.id());
			}
		}
		System.out.printf("repair=%s: %d of %d usable replies right; missed %s; off %s; broken but mended %d%n", repair,
				score.right().size(), score.right().size() + score.missed().size(), score.missed(), score.off(),
				score.mended().size());
		return score;
	}

	public record Score(List<String> right, List<String> missed, List<String> off, List<String> mended) {

		public double rate() {
			return (double) this.right.size() / (this.right.size() + this.missed.size());
		}

	}

	public record Sample(String id, String shape, String reply, String label, String json) {

		/**
		 * Returns whether the reply's last try at a value has exactly its characters,
		 * from bracket to bracket, apart from those that repair may mend.
		 */
		boolean spells(Object value) {
			JsonNode tree = PLAIN.valueToTree(value);
			String whole = withoutSyntax(this.reply);
			String spelt = withoutSyntax(tree.toString());
			int start = whole.lastIndexOf(spelt);
			String opening = spelt.substring(0, spelt.indexOf(':') + 1);
			return start >= 0 && whole.indexOf(opening, start + spelt.length()) < 0;
		}

		private static String withoutSyntax(String text) {
			return text.replaceAll("\\\\+[nrt]|[\\\\\"',\\s]", "").replace("True", "true").replace("False", "false");
		}

		Object expected(boolean repair) {
			boolean usable = this.label.equals("answer") || (repair && this.label.equals("repairable"));
			if (!usable || this.id.equals(MISLABELLED)) {
				return null;
			}
			try {
				return PLAIN.readValue(this.json, PLAIN.constructType(SHAPES.get(this.shape)));
			}
			catch (IOException ex) {
				return null;
			}
		}

	}

	public record Person(@JsonProperty(required = true) String name, @JsonProperty(required = true) int age,
			@JsonProperty(required = true) String email) {
	}

	public record ReasonedAnswer(@JsonProperty(required = true) String reasoning,
			@JsonProperty(required = true) String answer) {
	}

	public enum Mood {

		positive, negative, neutral

	}

	public record Sentiment(@JsonProperty(required = true) String text, @JsonProperty(required = true) Mood sentiment,
			@JsonProperty(required = true) double confidence, List<String> keywords) {
	}

	public record User(@JsonProperty(required = true) int id, @JsonProperty(required = true) String username,
			@JsonProperty(required = true) boolean active, @JsonProperty(required = true) double score) {
	}

	public record ZebraSolution(@JsonProperty(required = true) String reasoning,
			@JsonProperty(required = true) Map<String, Map<String, String>> solution) {
	}

}
