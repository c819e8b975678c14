package io.github.jsonguardrail.internal.output;

import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import io.github.jsonguardrail.internal.format.Format;
import io.github.jsonguardrail.internal.reply.Asked;
import io.github.jsonguardrail.internal.reply.JsonPath;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.reply.ValueChecks;
import io.github.jsonguardrail.internal.type.BoundType;
import io.github.jsonguardrail.internal.type.Shape;
import io.github.jsonguardrail.internal.type.Struct;
import io.github.jsonguardrail.problem.Problem;

/**
 * Everything that is worked out once for an output type. Immutable and thread-safe.
 */
public final class Output<T> {

	private static final Pattern PACKAGES = Pattern.compile("(?:[\\p{L}\\p{N}_]+[.$])+");

	private final Settings settings;

	private final BoundType bound;

	private final ReplyReader<T> reader;

	private final Format format;

	public Output(Type type, Settings settings) {
		this.settings = settings;
		this.bound = BoundType.of(type, settings.modules(), settings.reading().maxDepth());
		this.reader = new ReplyReader<>(this.bound, settings.reading(),
				ValueChecks.constraints(shape(), settings.validator()));
		this.format = Format.of(PACKAGES.matcher(type.getTypeName()).replaceAll(""), shape());
	}

	/**
	 * Returns what a model is told where it is told no more than the reprompt.
	 */
	public Asked asked() {
		return new Asked(null, this.settings.reprompt().showsFormat() ? this.format.placeholders() : Set.of());
	}

	public Settings settings() {
		return this.settings;
	}

	public ObjectMapper mapper() {
		return this.bound.mapper();
	}

	public JavaType type() {
		return this.bound.type();
	}

	public Shape shape() {
		return this.bound.shape();
	}

	public ReplyReader<T> reader() {
		return this.reader;
	}

	public Format format() {
		return this.format;
	}

	/**
	 * Returns whether the model stopped at its token limit with anything but one complete
	 * value.
	 */
	public boolean isCutOff(ChatResponse response) {
		return response.finishReason() == FinishReason.LENGTH
				&& !this.reader.isOneValue(Messages.textOf(response.aiMessage()));
	}

	public String reprompt(List<Problem> problems) {
		return this.settings.reprompt().fill(problems, this.format);
	}

	/**
	 * Returns why the type, or a type inside it, can never be bound. Empty where all is
	 * well.
	 */
	public List<String> faults() {
		return this.bound.faults();
	}

	/**
	 * Lists problems by kind and path, with no text from the reply: fit for a message or
	 * a log.
	 */
	public String summarize(List<Problem> problems) {
		Set<String> declared = new HashSet<>();
		shape().selfAndDescendants()
			.filter(Struct.class::isInstance)
			.forEach((struct) -> declared.addAll(((Struct) struct).keys()));
		return problems.stream()
			.map((problem) -> problem.kind() + " at " + JsonPath.redact(problem.path(), declared))
			.distinct()
			.collect(Collectors.joining(", "));
	}

}
