package io.github.jsonguardrail.internal.service;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.Source;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;

class CallSourcesTests {

	private static final String TEMPLATE = "An order looks like X-99. Which one is this about? {{mail}}";

	private static String claim(String order) {
		return "{\"order\": \"" + order + "\"}";
	}

	private static AiMessage call(String tool, String arguments) {
		return AiMessage.from(ToolExecutionRequest.builder().id("1").name(tool).arguments(arguments).build());
	}

	@Test
	void exampleInTheTemplateProvesNothing() {
		ScriptedModel model = new ScriptedModel(claim("X-99"), claim("A-17"));
		assertThat(Starter.guard(Inbox.class, model).read("Order A-17 broke").order()).isEqualTo("A-17");
		assertThat(model.texts(1).get(2)).contains("\"X-99\" is not in the input");
	}

	@Test
	void earlierDocumentInMemoryProvesNothing() throws Exception {
		Inbox inbox = Starter.guard(Starter.builder(Inbox.class, new ScriptedModel(claim("A-17")))
			.chatMemory(MessageWindowChatMemory.withMaxMessages(10)));
		assertThat(inbox.review("Order A-17 broke").evidence())
			.containsExactly(new Evidence("$.order", "Order A-17 broke", 6, 10));
		assertThat(inbox.review("Order B-2 broke").needsReview()).isTrue();
		assertThat(inbox.later("Order B-2 broke").get().needsReview()).isTrue();
		assertThat(inbox.stream("Order B-2 broke").start().get().needsReview()).isTrue();
	}

	@Test
	void toolResultOfThisCallIsASource() {
		ScriptedModel model = new ScriptedModel(call("lastOrder", "{}"), claim("D-4"));
		Inbox inbox = Starter.guard(Starter.builder(Inbox.class, model).tools(new Orders()));
		assertThat(inbox.review("My last order broke").evidence())
			.containsExactly(new Evidence("$.order", "D-4", 0, 3));
	}

	@Test
	void toolCallMayNotQuoteTheTemplateEither() {
		Orders orders = new Orders();
		ScriptedModel model = new ScriptedModel(call("cancel", claim("X-99")), call("cancel", claim("A-17")), "Done");
		Starter.guard(Starter.builder(Desk.class, model).tools(orders), "guardrail.tools.enabled=true")
			.answer("Order A-17 broke");
		assertThat(orders.cancelled).containsExactly("A-17");
	}

	@Test
	void sourceThatIsNullHoldsNothing() {
		Inbox inbox = Starter.guard(Inbox.class, new ScriptedModel(claim("A-17")));
		assertThat(inbox.withAttachment("Order A-17 broke", null).needsReview()).isTrue();
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void sourceOfAMethodThatNothingChecksIsWarnedOf(CapturedOutput output) {
		Starter.guard(Desk.class, new ScriptedModel("Done"));
		assertThat(output).contains("@Source on " + Desk.class.getName() + ".answer has no effect");
	}

	@JsonGuardrail
	record Claim(@Verbatim String order) {
	}

	interface Inbox {

		@UserMessage(TEMPLATE)
		Claim read(@Source @V("mail") String mail);

		@UserMessage(TEMPLATE)
		Checked<Claim> review(@Source @V("mail") String mail);

		@UserMessage(TEMPLATE)
		CompletableFuture<Checked<Claim>> later(@Source @V("mail") String mail);

		@UserMessage(TEMPLATE)
		TypedStream<Checked<Claim>> stream(@Source @V("mail") String mail);

		@UserMessage(TEMPLATE)
		Checked<Claim> withAttachment(@V("mail") String mail, @Source @V("attachment") String attachment);

	}

	interface Desk {

		@UserMessage(TEMPLATE)
		String answer(@Source @V("mail") String mail);

	}

	static class Orders {

		final List<String> cancelled = new ArrayList<>();

		@Tool
		String lastOrder() {
			return "D-4";
		}

		@Tool
		void cancel(@Verbatim String order) {
			this.cancelled.add(order);
		}

	}

}
