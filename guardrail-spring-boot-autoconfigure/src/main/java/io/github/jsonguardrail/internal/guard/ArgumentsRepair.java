package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.reply.StringCheck;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the values in a call's arguments that have one reading, but not the form that
 * the tool takes.
 * <p>
 * For a method, it always gives a constant its letter case ({@code "high"}) and a number
 * its plain notation ({@code "4"}, {@code 1.0E7}), and leaves out a null that stands for
 * a member's default. With {@code repair}, and for any tool, it also reads a list or
 * object inside a string, and leaves out {@code ""} for an optional value that is no
 * text.
 */
final class ArgumentsRepair implements UnaryOperator<Candidate> {

	private final ReplyReader reader;

	private final boolean forMethod;

	private ArgumentsRepair(ReplyReader reader, boolean forMethod) {
		this.reader = reader;
		this.forMethod = forMethod;
	}

	static UnaryOperator<Candidate> ofMethod(ReplyReader reader) {
		return new ArgumentsRepair(reader, true);
	}

	static UnaryOperator<Candidate> ofSchema(ReplyReader reader) {
		return reader.options().repair() ? new ArgumentsRepair(reader, false) : UnaryOperator.identity();
	}

	@Override
	public Candidate apply(Candidate candidate) {
		try {
			String unquoted = this.reader.options().repair() ? rewrite(candidate.json(), this::unquote)
					: candidate.json();
			String json = rewrite(unquoted, this::respell);
			return json.equals(candidate.json()) ? candidate : Candidate.unbound(json, true);
		}
		catch (IOException ex) {
			// The arguments are past a limit, which the check of their form reports.
			return candidate;
		}
	}

	/** Returns the list or object that a string holds in place of one. */
	private @Nullable String unquote(Node node) throws IOException {
		if (node.token() != JsonToken.VALUE_STRING || node.fitsShape()) {
			return null;
		}
		String content = node.text().strip();
		if (!content.startsWith(node.shape().isArray() ? "[" : "{")) {
			return null;
		}
		// The reader has seen the string's own escapes, but not those of its content.
		Findings garbled = new Findings();
		new StringCheck(this.reader.bound().mapper(), true).check(content, Set.of(), garbled);
		return (isOneValue(content) && !garbled.hasProblems()) ? content : null;
	}

	private boolean isOneValue(String text) {
		try (JsonParser parser = this.reader.bound().mapper().createParser(text)) {
			parser.nextToken();
			return parser.skipChildren().nextToken() == null;
		}
		catch (IOException ex) {
			return false;
		}
	}

	private @Nullable String respell(Node node) throws IOException {
		if (standsForNoValue(node)) {
			return "";
		}
		if (!this.forMethod || !node.isScalar() || !(node.shape() instanceof Shape.Scalar scalar)) {
			return null;
		}
		return switch (scalar.jsonType()) {
			case INTEGER, NUMBER -> ArgumentNumbers.plain(node.text());
			case STRING -> constant(node.text(), scalar.constants());
			case BOOLEAN -> null;
		};
	}

	private boolean standsForNoValue(Node node) throws IOException {
		Property property = node.property();
		if (property == null || node.path().key() == null || node.isRepeated() || property.isRequiredArgument()) {
			return false;
		}
		if (node.token() == JsonToken.VALUE_NULL) {
			return this.forMethod && !node.slot().nullable();
		}
		return this.reader.options().repair() && node.token() == JsonToken.VALUE_STRING && node.text().isEmpty()
				&& !takesText(node.shape());
	}

	private static boolean takesText(Shape shape) {
		return shape instanceof Shape.Any || (shape instanceof Shape.Scalar scalar
				&& (scalar.meaning() == Shape.Scalar.Meaning.TEXT || scalar.constants().contains("")));
	}

	/** Returns the one constant that a text names in another letter case. */
	private static @Nullable String constant(String text, List<String> constants) {
		List<String> alike = constants.stream().filter(text.strip()::equalsIgnoreCase).toList();
		return (alike.size() == 1 && !constants.contains(text)) ? JsonText.quote(alike.get(0)) : null;
	}

	/** Returns the JSON as it was where a key is repeated, so that this is still seen. */
	private String rewrite(String json, Spelling spelling) throws IOException {
		JsonEdits edits = new JsonEdits(json);
		AtomicBoolean repeats = new AtomicBoolean();
		BoundType bound = this.reader.bound();
		ShapeWalker.walk(bound.mapper(), bound.answer(), json, null, (node) -> {
			repeats.compareAndSet(false, node.isRepeated());
			String spelled = spelling.of(node);
			if (spelled != null && spelled.isEmpty()) {
				edits.removeProperty(node.cut());
			}
			else if (spelled != null) {
				edits.replace(node.cut(), spelled);
			}
			return true;
		});
		return repeats.get() ? json : edits.result();
	}

	@FunctionalInterface
	private interface Spelling {

		/**
		 * Returns the JSON to write in a value's place, an empty text to leave its
		 * property out, or null to leave it as it is.
		 */
		@Nullable String of(Node node) throws IOException;

	}

}
