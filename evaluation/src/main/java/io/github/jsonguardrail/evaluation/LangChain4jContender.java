package io.github.jsonguardrail.evaluation;

import java.io.IOException;
import java.lang.reflect.Method;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jsr310.deser.LocalDateDeserializer;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.guardrail.config.OutputGuardrailsConfig;
import dev.langchain4j.guardrails.JsonExtractorOutputGuardrail;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.evaluation.Answers.Classification;
import io.github.jsonguardrail.evaluation.Answers.Contact;
import io.github.jsonguardrail.evaluation.Answers.DescribedBooking;
import io.github.jsonguardrail.evaluation.Answers.Lookup;
import io.github.jsonguardrail.evaluation.Answers.Person;
import io.github.jsonguardrail.evaluation.Answers.Score;
import io.github.jsonguardrail.evaluation.Answers.Scores;
import io.github.jsonguardrail.evaluation.Answers.Topic;
import io.github.jsonguardrail.evaluation.SchemaContender.Delivery;

import org.springframework.util.ReflectionUtils;

/**
 * A LangChain4j AI service, bare or with LangChain4j's own JSON guardrail.
 */
final class LangChain4jContender implements Contender {

	private static final int FIXED_EXAMPLES = 4;

	private final ObjectMapper mapper = new ObjectMapper()
		.registerModule(new SimpleModule().addDeserializer(LocalDate.class, new DateDeserializer()));

	private final ChatModel model;

	private final Setup setup;

	private final boolean guarded;

	LangChain4jContender(Setup setup, boolean guarded) {
		this.model = setup.langChain4jModel();
		this.setup = setup;
		this.guarded = guarded;
	}

	@Override
	public Person flat(String prompt) {
		return service(Person.class).person(prompt);
	}

	@Override
	public DescribedBooking nested(String prompt) {
		return service(DescribedBooking.class).booking(prompt);
	}

	@Override
	public List<Score> list(String prompt) {
		return service(Scores.class).scores(prompt).scores();
	}

	@Override
	public Topic constant(String prompt) {
		// A service asks for an enum as a bare word, which a JSON guardrail would reject.
		return this.guarded ? service(Classification.class).classification(prompt).topic()
				: service(Topic.class).topic(prompt);
	}

	@Override
	public Optional<Contact> optional(String prompt) {
		return Optional.ofNullable(service(Lookup.class).lookup(prompt).contact());
	}

	SchemaContender forSchema(String schema) {
		Method answer = CompiledService.answering(schema, this.setup.folder());
		return (prompt, text) -> {
			Object service = service(answer.getDeclaringClass(), answer.getReturnType());
			String question = (this.setup.reviews() != null) ? text : prompt;
			return Delivery.unmarked(Objects.requireNonNull(ReflectionUtils.invokeMethod(answer, service, question)));
		};
	}

	private Extractor service(Class<?> type) {
		return service(Extractor.class, type);
	}

	private <S> S service(Class<S> serviceType, Class<?> type) {
		AiServices<S> service = AiServices.builder(serviceType).chatModel(this.model);
		if (this.guarded) {
			// Without a memory, the reprompt is sent alone, and the model never sees the
			// task again. The "retries" count the first attempt too.
			service.chatMemory(memory())
				.outputGuardrails(List.of(new JsonExtractorOutputGuardrail<>(this.mapper, type)))
				.outputGuardrailsConfig(OutputGuardrailsConfig.builder().maxRetries(this.setup.attempts()).build());
		}
		if (this.setup.reviews() != null) {
			service.chatRequestTransformer((request) -> withFormatInSystemMessage(request));
		}
		return service.build();
	}

	/**
	 * Moves the format that LangChain4j adds to the question into the system message,
	 * where the starter has its own. A question that looks unlike the examples leads a
	 * small model to copy their values.
	 */
	private static ChatRequest withFormatInSystemMessage(ChatRequest request) {
		List<ChatMessage> messages = new ArrayList<>(request.messages());
		int last = messages.size() - 1;
		String question = ((UserMessage) messages.get(last)).singleText();
		int format = question.lastIndexOf("\nYou must answer strictly");
		if (format >= 0) {
			messages.set(0, SystemMessage.from(((SystemMessage) messages.get(0)).text() + question.substring(format)));
			messages.set(last, UserMessage.from(question.substring(0, format)));
		}
		return request.toBuilder().messages(messages).build();
	}

	/**
	 * Any examples are the first reviewed tasks, laid out as the starter lays out its
	 * own.
	 */
	private ChatMemory memory() {
		ChatMemory memory = MessageWindowChatMemory.withMaxMessages(Integer.MAX_VALUE);
		Reviews reviews = this.setup.reviews();
		if (reviews != null) {
			memory.add(SystemMessage.from(reviews.instruction()));
			reviews.examples()
				.stream()
				.limit(FIXED_EXAMPLES)
				.forEach((example) -> memory.add(UserMessage.from(example.text()),
						AiMessage.from(example.truth().toString())));
		}
		return memory;
	}

	/**
	 * LangChain4j's response schema asks for a date field by field, which Jackson's own
	 * deserializer would have the guardrail reject every time.
	 */
	private static final class DateDeserializer extends JsonDeserializer<LocalDate> {

		@Override
		public LocalDate deserialize(JsonParser parser, DeserializationContext context) throws IOException {
			if (!parser.isExpectedStartObjectToken()) {
				return LocalDateDeserializer.INSTANCE.deserialize(parser, context);
			}
			JsonNode date = context.readTree(parser);
			return LocalDate.of(date.path("year").asInt(), date.path("month").asInt(), date.path("day").asInt());
		}

	}

	interface Extractor {

		Person person(String prompt);

		DescribedBooking booking(String prompt);

		Scores scores(String prompt);

		Topic topic(String prompt);

		Classification classification(String prompt);

		Lookup lookup(String prompt);

	}

}
