package io.github.jsonguardrail.internal.output;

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
import io.github.jsonguardrail.internal.reply.Asked;
import io.github.jsonguardrail.internal.reply.JsonPath;
import io.github.jsonguardrail.internal.reply.Problems;
import io.github.jsonguardrail.internal.reply.Reading;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Checks a collection, array, map or {@code Optional} by giving each element to the
 * user's own guardrail bean, which knows only the element's type.
 */
public final class ElementsChecker implements ReplyChecker {

	private final OutputType<?> whole;

	/** The same containers around elements of any form. */
	private final OutputType<?> containers;

	private final ReplyChecker element;

	private final int levels;

	/**
	 * Creates a checker.
	 * @param levels how many containers are around an element
	 */
	public ElementsChecker(OutputType<?> whole, ReplyChecker element, int levels) {
		this.whole = whole;
		this.levels = whole.bound().isOptional() ? levels - 1 : levels;
		this.containers = new OutputType<>(ofObjects(whole.bound().content(), this.levels), whole.settings());
		this.element = element;
	}

	private static JavaType ofObjects(JavaType type, int levels) {
		return (levels == 0) ? TypeFactory.unknownType()
				: type.withContentType(ofObjects(type.getContentType(), levels - 1));
	}

	@Override
	public Verdict check(Reply reply) {
		Verdict stopped = this.whole.stopped(reply.exchange());
		if (stopped != null) {
			return stopped;
		}
		Reading<?> reading = this.whole.reader().extract(reply.text(), reply.asked());
		if (!(reading instanceof Reading.Bound<?> answer)) {
			return refuse(reply, ((Reading.Refused<?>) reading).problems());
		}
		if (!this.whole.bound().isOptional()) {
			return checkElements(reply, answer);
		}
		if (answer.json().equals("null")) {
			return new Verdict.Accepted(Optional.empty(), answer.json(), answer.repaired());
		}
		Verdict content = (this.levels == 0) ? this.element.check(reply.withText(answer.json(), false))
				: checkElements(reply, answer);
		return (content instanceof Verdict.Accepted accepted) ? new Verdict.Accepted(Optional.of(accepted.value()),
				accepted.json(), accepted.repaired() || answer.repaired()) : content;
	}

	@Override
	public Verdict.Failure refuse(Reply reply, List<Problem> problems) {
		return this.whole.refuse(reply, problems);
	}

	private Verdict checkElements(Reply reply, Reading.Bound<?> answer) {
		if (this.containers.reader()
			.read(answer.json(), new Asked(null, Set.of())) instanceof Reading.Refused<?> unfit) {
			return refuse(reply, unfit.problems());
		}
		try (JsonParser parser = this.whole.bound().mapper().createParser(answer.json())) {
			return new Walk(reply, answer.json(), parser).verdict(answer.repaired());
		}
		catch (IOException ex) {
			// Jackson can bind it, but not in a way that lets each element be checked.
			return refuse(reply,
					List.of(new Problem("$", Problem.Kind.WRONG_TYPE, "the value is not in the requested format")));
		}
	}

	/**
	 * One pass over the container's JSON.
	 */
	private final class Walk {

		private final Reply reply;

		private final String json;

		private final JsonParser parser;

		private final Problems problems = new Problems();

		private final StringBuilder rewritten = new StringBuilder();

		private int copied;

		/** The first failure that ends the call, or else the first failure. */
		private Verdict.@Nullable Failure failure;

		Walk(Reply reply, String json, JsonParser parser) {
			this.reply = reply;
			this.json = json;
			this.parser = parser;
		}

		Verdict verdict(boolean repaired) throws IOException {
			this.parser.nextToken();
			Object value = container(ElementsChecker.this.whole.bound().content(), ElementsChecker.this.levels,
					JsonPath.ROOT);
			if (this.failure == null) {
				return new Verdict.Accepted(value, this.rewritten + this.json.substring(this.copied), repaired);
			}
			List<Problem> found = this.problems.toList();
			return (this.failure instanceof Verdict.Fatal) ? new Verdict.Fatal(found, this.failure.message(), null)
					: new Verdict.Rejected(found, this.failure.message(), ElementsChecker.this.whole.reprompt(found),
							null);
		}

		/**
		 * Has Jackson build the container, of its usual class and with its keys
		 * converted, around the checked elements.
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
					checked.writeObject(this.parser.hasToken(JsonToken.VALUE_NULL) ? null
							: (depth > 1) ? container(type.getContentType(), depth - 1, child) : element(child));
				}
				checked.copyCurrentEvent(this.parser);
				Object built = this.parser.getCodec().readValue(checked.asParser(), ofObjects(type, 1));
				return (built instanceof Object[] array)
						? Arrays.copyOf(array, array.length, type.getRawClass().asSubclass(Object[].class)) : built;
			}
		}

		private @Nullable Object element(JsonPath path) throws IOException {
			int start = (int) this.parser.currentTokenLocation().getCharOffset();
			this.parser.skipChildren().finishToken();
			int end = (int) this.parser.currentLocation().getCharOffset();
			if (this.problems.isFull()) {
				return null;
			}
			Verdict verdict = ElementsChecker.this.element
				.check(this.reply.withText(this.json.substring(start, end), true));
			if (verdict instanceof Verdict.Accepted accepted) {
				this.rewritten.append(this.json, this.copied, start).append(accepted.json());
				this.copied = end;
				return accepted.value();
			}
			report((Verdict.Failure) verdict, path);
			return null;
		}

		private void report(Verdict.Failure found, JsonPath path) {
			if (this.failure == null || (this.failure instanceof Verdict.Rejected && found instanceof Verdict.Fatal)) {
				this.failure = found;
			}
			found.problems()
				.forEach((problem) -> this.problems
					.add(new Problem(path + problem.path().substring(1), problem.kind(), problem.message())));
			// An element's reprompt is only what the bean adds about it.
			if (found instanceof Verdict.Rejected rejected && rejected.reprompt() != null
					&& !rejected.reprompt().isBlank()) {
				this.problems.add(path, Problem.Kind.INVALID_VALUE, rejected.reprompt().strip());
			}
		}

	}

}
