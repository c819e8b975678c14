package io.github.jsonguardrail.manual;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.test.util.ReflectionTestUtils;

import static org.assertj.core.api.Assertions.assertThat;

/** Runs the recipe for a conversation as the manual prints it. */
class ConversationRecipeTests {

	private static AiMessage refund(String order, String amount) {
		return AiMessage.from(ToolExecutionRequest.builder()
			.name("refund")
			.arguments("{\"order\":\"%s\",\"amount\":%s}".formatted(order, amount))
			.build());
	}

	@Test
	void refundRunsOnceOnTheCustomersOwnValuesAndAfterTheYes(@TempDir Path folder) throws Exception {
		Page.compile(Page.of("docs/recipes.md").blocks("java"), folder);
		ScriptedModel model = new ScriptedModel("How much?", refund("A-17", "24.90"),
				"Refund 24.90 on A-17, or 30 on B-2?", refund("B-2", "24.90"), refund("A-17", "30"),
				"Refund 24.90 on A-17?", refund("A-17", "24.90"), refund("A-17", "24.90"), "Done.");
		try (URLClassLoader loader = new URLClassLoader(new URL[] { folder.toUri().toURL() },
				getClass().getClassLoader())) {
			Starter.runner()
				.withClassLoader(loader)
				.withUserConfiguration(loader.loadClass("com.acme.RefundChats"), loader.loadClass("com.acme.Till"),
						loader.loadClass("com.acme.RefundNeedsAYes"))
				.withBean(ChatModel.class, () -> model)
				.run((context) -> {
					for (String message : List.of("It is order A-17", "24.90, please", "Yes", "Yes")) {
						ReflectionTestUtils.invokeMethod(context.getBean("refundChat"), "chat", "ann", message);
					}
				});
		}
		assertThat(model.requests().get(8).messages()).filteredOn(ToolExecutionResultMessage.class::isInstance)
			.map((result) -> ((ToolExecutionResultMessage) result).text())
			.satisfiesExactly((early) -> assertThat(early).contains("ask for a plain yes"),
					(invented) -> assertThat(invented).contains("$.order"),
					(invented) -> assertThat(invented).contains("$.amount"),
					(ran) -> assertThat(ran).isEqualTo("Refunded 24.90"),
					(second) -> assertThat(second).contains("ask for a plain yes"));
	}

}
