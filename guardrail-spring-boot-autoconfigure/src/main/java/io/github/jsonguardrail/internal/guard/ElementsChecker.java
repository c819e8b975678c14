package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Checks a collection, array, map or {@code Optional} by giving each element to the
 * user's own guardrail bean, which knows only the element's type.
 */
public final class ElementsChecker implements ReplyChecker {

	private static final RequestedFormat BARE = new RequestedFormat(null, Set.of());

	private final StandardChecker whole;

	private final BoundType bound;

	/**
	 * The pipeline of the same containers with {@code Object} for the element, as in
	 * {@code List<Object>}.
	 */
	private final Pipeline containers;

	private final ReplyChecker element;

	/** The containers around an element, apart from an {@code Optional}. */
	private final int levels;

	/**
	 * Creates a checker.
	 * @param levels how many containers are around an element
	 */
	public ElementsChecker(OutputType whole, ReplyChecker element, int levels) {
		this.whole = new StandardChecker(whole);
		this.bound = whole.bound();
		this.levels = this.bound.isOptional() ? levels - 1 : levels;
		this.containers = OutputType.of(ofObjects(this.bound.content(), this.levels), whole.settings(), List.of())
			.pipeline();
		this.element = element;
	}

	private static JavaType ofObjects(JavaType type, int levels) {
		return (levels == 0) ? TypeFactory.unknownType()
				: type.withContentType(ofObjects(type.getContentType(), levels - 1));
	}

	@Override
	public Verdict read(Reply reply) {
		Verdict answer = this.whole.extract(reply);
		if (!answer.isAccepted()) {
			return answer;
		}
		if (!this.bound.isOptional()) {
			return readElements(reply, answer);
		}
		if (answer.requireJson().equals("null")) {
			return Verdict.accepted(Optional.empty(), "null", answer.repaired());
		}
		Verdict content = (this.levels == 0) ? this.element.read(reply.withText(answer.requireJson(), false))
				: readElements(reply, answer);
		return content.isAccepted() ? Verdict.accepted(Optional.of(content.requireValue()), content.requireJson(),
				content.repaired() || answer.repaired()) : content;
	}

	@Override
	public Verdict refuse(Reply reply, Verdict rejected) {
		return this.whole.refuse(reply, rejected);
	}

	private Verdict readElements(Reply reply, Verdict answer) {
		String json = answer.requireJson();
		Verdict form = this.containers.read(json, BARE);
		if (!form.isAccepted()) {
			return refuse(reply, form);
		}
		try (JsonParser parser = this.bound.mapper().createParser(json)) {
			return new Walk(reply, json, parser).verdict(answer.repaired());
		}
		catch (IOException ex) {
			// Jackson can bind this, as it does one value for an array, but the elements
			// cannot be cut out and checked.
			return refuse(reply,
					Verdict.rejected(List
						.of(new Problem("$", Problem.Kind.WRONG_TYPE, "the value is not in the requested format")),
							json));
		}
	}

	/** One pass over the container's JSON. */
	private final class Walk {

		private final Reply reply;

		private final String json;

		private final JsonParser parser;

		private final Findings findings = new Findings();

		/** The JSON so far, with each element as the user's bean rewrote it. */
		private final StringBuilder rewritten = new StringBuilder();

		private int copied;

		/** The first refusal that ends the call, or else the first refusal. */
		private @Nullable Refusal refusal;

		Walk(Reply reply, String json, JsonParser parser) {
			this.reply = reply;
			this.json = json;
			this.parser = parser;
		}

		Verdict verdict(boolean repaired) throws IOException {
			this.parser.nextToken();
			Object value = container(ElementsChecker.this.bound.content(), ElementsChecker.this.levels, JsonPath.ROOT);
			if (this.refusal == null) {
				return Verdict.accepted(value, this.rewritten + this.json.substring(this.copied), repaired);
			}
			Verdict rejected = Verdict.rejected(this.findings.problems(), this.json);
			String reprompt = refuse(this.reply, rejected).requireRefusal().reprompt();
			return rejected.with(new Refusal(this.refusal.message(), this.refusal.fatal(), reprompt, null));
		}

		/**
		 * Has Jackson build the container around the checked elements, so that it is of
		 * the usual class and its keys are converted.
		 */
		private Object container(JavaType type, int depth, JsonPath path) throws IOException {
			boolean map = type.isMapLikeType();
			if (!this.parser.hasToken(map ? JsonToken.START_OBJECT : JsonToken.START_ARRAY)) {
				throw new JsonParseException(this.parser, "Not the container that was asked for");
			}
			try (TokenBuffer checked = new TokenBuffer(null, false)) {
				checked.copyCurrentEvent(this.parser);
				for (int index = 0; !this.parser.nextToken().isStructEnd(); index++) {
					JsonPath child = map ? path.key(this.parser.currentName()) : path.index(index);
					if (map) {
						checked.copyCurrentEvent(this.parser);
						this.parser.nextToken();
					}
					checked.writeObject(content(type.getContentType(), depth - 1, child));
				}
				checked.copyCurrentEvent(this.parser);
				Object built = this.parser.getCodec().readValue(checked.asParser(), ofObjects(type, 1));
				return (built instanceof Object[] array)
						? Arrays.copyOf(array, array.length, type.getRawClass().asSubclass(Object[].class)) : built;
			}
		}

		private @Nullable Object content(JavaType type, int depth, JsonPath path) throws IOException {
			if (this.parser.hasToken(JsonToken.VALUE_NULL)) {
				return null;
			}
			return (depth > 0) ? container(type, depth, path) : element(JsonSlice.cut(this.parser, this.json), path);
		}

		private @Nullable Object element(JsonSlice slice, JsonPath path) {
			if (this.findings.isFull()) {
				return null;
			}
			Verdict verdict = ElementsChecker.this.element.read(this.reply.withText(slice.json(), true));
			if (!verdict.isAccepted()) {
				report(verdict, path);
				return null;
			}
			this.rewritten.append(this.json, this.copied, slice.start()).append(verdict.requireJson());
			this.copied = slice.end();
			return verdict.value();
		}

		private void report(Verdict rejected, JsonPath path) {
			Refusal found = rejected.requireRefusal();
			if (this.refusal == null || (found.fatal() && !this.refusal.fatal())) {
				this.refusal = found;
			}
			for (Problem problem : rejected.problems()) {
				this.findings.add(new Problem(path + problem.path().substring(1), problem.kind(), problem.message()));
			}
			// The standard reprompt of an element is empty. Any text here was written by
			// the user's bean, and goes to the model as one more problem.
			if (!found.fatal() && found.reprompt() != null && !found.reprompt().isBlank()) {
				this.findings.add(path, Problem.Kind.INVALID_VALUE, found.reprompt().strip());
			}
		}

	}

}
