package io.github.jsonguardrail.internal.call.tool;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;
import io.github.jsonguardrail.internal.call.tool.Way.Agent;
import io.github.jsonguardrail.observation.GuardrailObservationContext;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;

import static io.github.jsonguardrail.internal.call.tool.Way.ANSWER;
import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/** Whatever a tool or one of its handlers throws, the call ends, and ends once. */
class ThrowingToolTests {

	private static final Queue<String> ENDINGS = new ConcurrentLinkedQueue<>();

	private static final JsonGuardrailAttacher ATTACHER = attacher();

	private static JsonGuardrailAttacher attacher() {
		AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
		ObservationRegistry registry = ObservationRegistry.create();
		registry.observationConfig().observationHandler(new ObservationHandler<GuardrailObservationContext>() {

			@Override
			public boolean supportsContext(Observation.Context observed) {
				return observed instanceof GuardrailObservationContext;
			}

			@Override
			public void onStop(GuardrailObservationContext call) {
				ENDINGS.add(call.getOutcome());
			}

		});
		context.registerBean(ObservationRegistry.class, () -> registry);
		context.register(JsonGuardrailAutoConfiguration.class);
		context.refresh();
		return context.getBean(JsonGuardrailAttacher.class);
	}

	@SuppressWarnings("unchecked")
	private static <R, X extends Throwable> R sneak(Throwable thrown) throws X {
		throw (X) thrown;
	}

	@ParameterizedTest
	@EnumSource
	void callEndsOnce(Thrower thrower) {
		for (Way way : Way.values()) {
			for (Throwable thrown : List.of(new IOException("thrown"), new Throwable("thrown"),
					new AssertionError("thrown"), new StackOverflowError("thrown"))) {
				ENDINGS.clear();
				AiServices<Agent> builder = Starter.builder(Agent.class, new ScriptedModel(thrower.reply, ANSWER))
					.tools(new Bell(thrown))
					.toolExecutionErrorHandler(ToolExecutionErrorHandler.failInvocation());
				thrower.setUp.accept(builder, thrown);
				Throwable failure = catchThrowable(() -> way.ask(ATTACHER.attach(builder.build()), "q"));
				assertThat(failure).as("%s, %s", way, thrown).hasStackTraceContaining(thrown.toString());
				assertThat(ENDINGS).as("%s, %s", way, thrown)
					.containsExactlyElementsOf(Way.guarded().filter(way::equals).map((guarded) -> "error").toList());
			}
		}
	}

	enum Thrower {

		TOOL(calling("crack", "{}"), (builder, thrown) -> {
		}),

		EXECUTOR(calling("plain", "{}"), (builder, thrown) -> builder
			.tools(Map.of(ToolSpecification.builder().name("plain").build(), new ToolExecutor() {
				@Override
				public String execute(ToolExecutionRequest request, Object memoryId) {
					return sneak(thrown);
				}

				@Override
				public CompletableFuture<ToolExecutionResult> executeAsync(ToolExecutionRequest request,
						InvocationContext context) {
					return sneak(thrown);
				}
			}))),

		EXECUTION_HANDLER(calling("crack", "{}"),
				(builder, thrown) -> builder.toolExecutionErrorHandler((error, context) -> sneak(thrown))),

		ARGUMENTS_HANDLER(calling("ring", "{"),
				(builder, thrown) -> builder.toolArgumentsErrorHandler((error, context) -> sneak(thrown))),

		UNKNOWN_NAME_STRATEGY(calling("whistle", "{}"),
				(builder, thrown) -> builder.hallucinatedToolNameStrategy((request) -> sneak(thrown))),

		BEFORE(calling("ring", "{}"), (builder, thrown) -> builder.beforeToolExecution((event) -> sneak(thrown))),

		AFTER(calling("ring", "{}"), (builder, thrown) -> builder.afterToolExecution((event) -> sneak(thrown)));

		private final AiMessage reply;

		private final BiConsumer<AiServices<Agent>, Throwable> setUp;

		Thrower(AiMessage reply, BiConsumer<AiServices<Agent>, Throwable> setUp) {
			this.reply = reply;
			this.setUp = setUp;
		}

	}

	record Bell(Throwable thrown) {

		@Tool
		void ring() {
		}

		@Tool
		void crack() throws Throwable {
			throw this.thrown;
		}

	}

}
