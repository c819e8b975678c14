package io.github.jsonguardrail.internal.output;

import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import io.github.jsonguardrail.internal.format.Format;
import io.github.jsonguardrail.internal.reply.JsonPath;
import io.github.jsonguardrail.internal.reply.ReplyReader;
import io.github.jsonguardrail.internal.type.IsoTimeModule;
import io.github.jsonguardrail.internal.type.Shape;
import io.github.jsonguardrail.internal.type.ShapeReader;
import io.github.jsonguardrail.internal.type.Struct;
import io.github.jsonguardrail.problem.Problem;

/**
 * Everything that is worked out once for an output type. Immutable and thread-safe.
 */
public final class Output<T> {

	private static final Pattern PACKAGES = Pattern.compile("(?:[\\p{L}\\p{N}_]+[.$])+");

	private final Settings settings;

	private final ObjectMapper mapper;

	private final JavaType type;

	private final Shape shape;

	private final ReplyReader<T> reader;

	private final Format format;

	public Output(Type type, Settings settings) {
		this.settings = settings;
		this.mapper = mapper(settings);
		this.type = this.mapper.constructType(type);
		this.shape = ShapeReader.read(this.mapper, this.type);
		this.reader = new ReplyReader<>(this.mapper, this.type, this.shape, settings.reading(), settings.validator());
		this.format = Format.of(PACKAGES.matcher(type.getTypeName()).replaceAll(""), this.shape);
	}

	private static ObjectMapper mapper(Settings settings) {
		StreamReadConstraints limits = StreamReadConstraints.builder()
			.maxNestingDepth(settings.reading().maxDepth())
			.maxStringLength(Integer.MAX_VALUE)
			.build();
		ObjectMapper mapper = new ObjectMapper(new JsonFactoryBuilder().streamReadConstraints(limits).build());
		return settings.modules().isEmpty() ? mapper
				: mapper.registerModules(settings.modules())
					.registerModule(new IsoTimeModule())
					.disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE);
	}

	public Settings settings() {
		return this.settings;
	}

	public ObjectMapper mapper() {
		return this.mapper;
	}

	public JavaType type() {
		return this.type;
	}

	public Shape shape() {
		return this.shape;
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
		return this.shape.selfAndDescendants()
			.filter(Shape.Unbindable.class::isInstance)
			.map((fault) -> ((Shape.Unbindable) fault).reason())
			.distinct()
			.toList();
	}

	/**
	 * Lists problems by kind and path, with no text from the reply: fit for a message or
	 * a log.
	 */
	public String summarize(List<Problem> problems) {
		Set<String> declared = new HashSet<>();
		this.shape.selfAndDescendants()
			.filter(Struct.class::isInstance)
			.forEach((struct) -> declared.addAll(((Struct) struct).keys()));
		return problems.stream()
			.map((problem) -> problem.kind() + " at " + JsonPath.redact(problem.path(), declared))
			.distinct()
			.collect(Collectors.joining(", "));
	}

}
