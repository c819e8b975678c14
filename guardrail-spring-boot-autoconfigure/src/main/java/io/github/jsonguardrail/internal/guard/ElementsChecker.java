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
import io.github.jsonguardrail.internal.guard.Verdict.Accepted;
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
final class ElementsChecker implements ReplyChecker {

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
	ElementsChecker(StandardChecker whole, ReplyChecker element, int levels) {
		this.whole = whole;
		this.bound = whole.pipeline().reader().bound();
		this.levels = this.bound.isOptional() ? levels - 1 : levels;
		this.containers = GuardCompiler
			.compile(GuardSpec.ofAnswer(ofObjects(this.bound.content(), this.levels), whole.settings(), List.of()))
			.pipeline();
		this.element = element;
	}

	private static JavaType ofObjects(JavaType type, int levels) {
		return (levels == 0) ? TypeFactory.unknownType()
				: type.withContentType(ofObjects(type.getContentType(), levels - 1));
	}

	@Override
	public Decision read(Reply reply) {
		Decision found = this.whole.extract(reply);
		if (!(found instanceof Accepted answer)) {
			return found;
		}
		if (!this.bound.isOptional()) {
			return readElements(reply, answer);
		}
		if (answer.json().equals("null")) {
			return Verdict.accepted(Optional.empty(), "null", answer.repaired());
		}
		Decision decision = (this.levels == 0) ? this.element.read(reply.withText(answer.json(), false))
				: readElements(reply, answer);
		return (decision instanceof Accepted content) ? Verdict.accepted(Optional.of(content.value()), content.json(),
				content.repaired() || answer.repaired()) : decision;
	}

	@Override
	public Rejection reject(Reply reply, Verdict rejected) {
		return this.whole.reject(reply, rejected);
	}

	private Decision readElements(Reply reply, Accepted answer) {
		String json = answer.json();
		Verdict form = this.containers.read(json, BARE);
		if (!(form instanceof Accepted)) {
			return reject(reply, form);
		}
		try (JsonParser parser = this.bound.mapper().createParser(json)) {
			return new Walk(reply, json, parser).decide(answer.repaired());
		}
		catch (IOException ex) {
			// Jackson can bind this, as it does one value for an array, but the elements
			// cannot be cut out and checked.
			return reject(reply,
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

		/** The first rejection that ends the call, or else the first rejection. */
		private @Nullable Rejection rejection;

		Walk(Reply reply, String json, JsonParser parser) {
			this.reply = reply;
			this.json = json;
			this.parser = parser;
		}

		Decision decide(boolean repaired) throws IOException {
			this.parser.nextToken();
			Object value = container(ElementsChecker.this.bound.content(), ElementsChecker.this.levels, JsonPath.ROOT);
			if (this.rejection == null) {
				return Verdict.accepted(value, this.rewritten + this.json.substring(this.copied), repaired);
			}
			Verdict rejected = Verdict.rejected(this.findings.problems(), this.json);
			String reprompt = reject(this.reply, rejected).reprompt();
			return new Rejection(rejected, this.rejection.message(), this.rejection.fatal(), reprompt, null);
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
			Decision decision = ElementsChecker.this.element.read(this.reply.withText(slice.json(), true));
			if (!(decision instanceof Accepted verdict)) {
				report((Rejection) decision, path);
				return null;
			}
			this.rewritten.append(this.json, this.copied, slice.start()).append(verdict.json());
			this.copied = slice.end();
			return verdict.value();
		}

		private void report(Rejection found, JsonPath path) {
			if (this.rejection == null || (found.fatal() && !this.rejection.fatal())) {
				this.rejection = found;
			}
			for (Problem problem : found.problems()) {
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
