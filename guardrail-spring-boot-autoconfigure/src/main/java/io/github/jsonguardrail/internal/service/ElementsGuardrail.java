package io.github.jsonguardrail.internal.service;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.guardrail.OutputGuardrailRequest;
import dev.langchain4j.guardrail.OutputGuardrailResult;
import dev.langchain4j.model.output.FinishReason;
import io.github.jsonguardrail.InvalidReplyException;
import io.github.jsonguardrail.InvalidReplyException.Attempt;
import io.github.jsonguardrail.internal.output.Messages;
import io.github.jsonguardrail.internal.output.ModelCheck;
import io.github.jsonguardrail.internal.output.Output;
import io.github.jsonguardrail.internal.reply.JsonPath;
import io.github.jsonguardrail.internal.reply.Problems;
import io.github.jsonguardrail.internal.reply.Reading;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Checks a collection, array or map by giving each element to the user's own guardrail
 * bean, which knows only the element's type.
 */
final class ElementsGuardrail implements OutputGuardrail {

	private final Guard whole;

	private final Guard element;

	private final int levels;

	ElementsGuardrail(Guard whole, Guard element, int levels) {
		this.whole = whole;
		this.element = element;
		this.levels = levels;
	}

	@Override
	public String name() {
		return this.element.guardrail().name();
	}

	@Override
	public OutputGuardrailResult validate(OutputGuardrailRequest request) {
		Output<?> output = this.whole.output();
		String text = Messages.textOf(request.responseFromLLM().aiMessage());
		boolean stopped = request.responseFromLLM().finishReason() == FinishReason.CONTENT_FILTER
				|| output.isCutOff(request.responseFromLLM());
		// What is wrong with the container itself, the usual guardrail tells best.
		if (stopped || !(output.reader().extract(text, output.asked()) instanceof Reading.Accepted<String> answer)) {
			return this.whole.guardrail().validate(request);
		}
		try (JsonParser parser = output.mapper().createParser(answer.json())) {
			Walk walk = new Walk(request, answer.json(), parser);
			parser.nextToken();
			Object value = walk.container(output.type(), this.levels, JsonPath.ROOT);
			if (walk.failure != null) {
				return failure(text, walk.failure, walk.problems.toList());
			}
			if (answer.repaired() && request.chatExecutor() instanceof ModelCheck check) {
				check.onRepair();
			}
			return successWith(walk.rewritten(), value);
		}
		catch (IOException ex) {
			return refuse(request, text);
		}
	}

	private OutputGuardrailResult refuse(OutputGuardrailRequest request, String text) {
		OutputGuardrailResult usual = this.whole.guardrail().validate(request);
		if (!usual.isSuccess()) {
			return usual;
		}
		// Jackson can bind it, but not in a way that lets each element be checked.
		List<Problem> problems = List
			.of(new Problem("$", Problem.Kind.WRONG_TYPE, "the value is not in the requested format"));
		return reprompt(this.whole.output().settings().message(), cause(text, problems),
				this.whole.output().reprompt(problems));
	}

	private OutputGuardrailResult failure(String text, Verdict decisive, List<Problem> problems) {
		InvalidReplyException cause = cause(text, problems);
		return decisive.result().isRetry() ? reprompt(decisive.message(), cause, this.whole.output().reprompt(problems))
				: fatal(decisive.message(), cause);
	}

	private InvalidReplyException cause(String text, List<Problem> problems) {
		return new InvalidReplyException(this.whole.output().summarize(problems), List.of(new Attempt(text, problems)),
				null);
	}

	/**
	 * One pass over the container's JSON.
	 */
	private final class Walk {

		private final OutputGuardrailRequest request;

		private final String json;

		private final JsonParser parser;

		private final Problems problems = new Problems();

		private final StringBuilder rewritten = new StringBuilder();

		private int copied;

		/** The first failure that ends the call, or else the first failure. */
		private @Nullable Verdict failure;

		Walk(OutputGuardrailRequest request, String json, JsonParser parser) {
			this.request = request;
			this.json = json;
			this.parser = parser;
		}

		String rewritten() {
			return this.rewritten + this.json.substring(this.copied);
		}

		/**
		 * Has Jackson build the container, of its usual class and with its keys
		 * converted, around the checked elements.
		 */
		Object container(JavaType type, int depth, JsonPath path) throws IOException {
			boolean map = type.isMapLikeType();
			if (!this.parser.hasToken(map ? JsonToken.START_OBJECT : JsonToken.START_ARRAY)) {
				throw new JsonParseException(this.parser, "Not the container that was asked for");
			}
			ObjectMapper mapper = ElementsGuardrail.this.whole.output().mapper();
			Set<String> keys = new HashSet<>();
			try (TokenBuffer checked = new TokenBuffer(null, false)) {
				checked.copyCurrentEvent(this.parser);
				for (int index = 0; !this.parser.nextToken().isStructEnd(); index++) {
					JsonPath child = path.index(index);
					if (map) {
						String key = this.parser.currentName();
						refuseIfStrict(!keys.add(key));
						child = path.key(key);
						checked.writeFieldName(key);
						this.parser.nextToken();
					}
					checked.writeObject(content(type.getContentType(), depth - 1, child));
				}
				checked.copyCurrentEvent(this.parser);
				Object built = mapper.readValue(checked.asParser(),
						type.withContentType(mapper.constructType(Object.class)));
				return (built instanceof Object[] array)
						? Arrays.copyOf(array, array.length, type.getRawClass().asSubclass(Object[].class)) : built;
			}
		}

		private @Nullable Object content(JavaType type, int depth, JsonPath path) throws IOException {
			if (this.parser.hasToken(JsonToken.VALUE_NULL)) {
				refuseIfStrict(true);
				return null;
			}
			if (depth > 0) {
				return container(type, depth, path);
			}
			int start = (int) this.parser.currentTokenLocation().getCharOffset();
			this.parser.skipChildren().finishToken();
			int end = (int) this.parser.currentLocation().getCharOffset();
			if (this.problems.isFull()) {
				return null;
			}
			Verdict verdict = ElementsGuardrail.this.element
				.check(this.request.withText(this.json.substring(start, end)));
			if (verdict.value() == null) {
				report(verdict, path);
			}
			this.rewritten.append(this.json, this.copied, start).append(verdict.text());
			this.copied = end;
			return verdict.value();
		}

		private void report(Verdict verdict, JsonPath path) {
			if (this.failure == null || (this.failure.result().isRetry() && !verdict.result().isRetry())) {
				this.failure = verdict;
			}
			List<Problem> found = verdict.problems();
			found.forEach((problem) -> this.problems
				.add(new Problem(path + problem.path().substring(1), problem.kind(), problem.message())));
			// The bean's own reprompt is about one element, so it goes in as a problem of
			// that element.
			verdict.result()
				.getReprompt()
				.filter((own) -> !own.equals(ElementsGuardrail.this.element.output().reprompt(found)))
				.ifPresent((own) -> this.problems.add(path, Problem.Kind.INVALID_VALUE, own));
		}

		private void refuseIfStrict(boolean objectionable) throws JsonParseException {
			if (objectionable && ElementsGuardrail.this.whole.output().settings().reading().strict()) {
				throw new JsonParseException(this.parser, "Not allowed in strict mode");
			}
		}

	}

}
