package io.github.jsonguardrail.internal.call;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.guardrail.ChatExecutor;
import dev.langchain4j.internal.Utils;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.DefaultChatRequestParameters;
import io.github.jsonguardrail.internal.call.provider.SchemaSupport;
import io.github.jsonguardrail.internal.shape.SchemaComplexity;
import org.jspecify.annotations.Nullable;

/**
 * A blocking or a streaming model, with what the loop must know about it. LangChain4j
 * gives the two no common interface.
 *
 * @param <M> the kind of model
 */
record Responder<M>(M model, @Nullable ModelProvider provider, Set<Capability> capabilities,
		ChatRequestParameters defaults, Supplier<ChatExecutor.AbstractBuilder<?>> executors) {

	Responder {
		defaults = Objects.requireNonNullElse(defaults, DefaultChatRequestParameters.EMPTY);
	}

	static Responder<ChatModel> of(ChatModel model) {
		return new Responder<>(model, model.provider(), model.supportedCapabilities(), model.defaultRequestParameters(),
				() -> ChatExecutor.builder(model));
	}

	static Responder<StreamingChatModel> of(StreamingChatModel model) {
		return new Responder<>(model, model.provider(), model.supportedCapabilities(), model.defaultRequestParameters(),
				() -> ChatExecutor.builder(model));
	}

	/** Returns the name of the model that a request goes to, or an empty one. */
	String nameFor(ChatRequest request) {
		return Objects
			.requireNonNullElse((request.modelName() != null) ? request.modelName() : this.defaults.modelName(), "");
	}

	SchemaSupport schemaSupport(ChatRequest request, SchemaComplexity schema) {
		if (!this.capabilities.contains(Capability.RESPONSE_FORMAT_JSON_SCHEMA)) {
			return SchemaSupport.NONE;
		}

		List<ToolSpecification> tools = Utils.copy(Utils.isNullOrEmpty(request.toolSpecifications())
				? this.defaults.toolSpecifications() : request.toolSpecifications());
		return SchemaSupport.of(this.provider, nameFor(request), schema, tools);
	}

}
