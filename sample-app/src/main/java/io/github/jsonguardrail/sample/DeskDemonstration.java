package io.github.jsonguardrail.sample;

import java.util.List;
import java.util.Optional;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import io.github.jsonguardrail.sample.model.Script;
import io.github.jsonguardrail.sample.model.Transcript;

import org.springframework.boot.ApplicationRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/**
 * Runs the support desk on the command line, unless files are named.
 */
@Configuration(proxyBeanMethods = false)
@Profile("!web")
class DeskDemonstration {

	@Bean
	Script deskScript() {
		return (List<ChatMessage> messages) -> messages.get(0).equals(UserMessage.from(ScriptedDesk.COMPLAINT))
				? Optional.of(ScriptedDesk.reply(messages)) : Optional.<AiMessage>empty();
	}

	@Bean
	ApplicationRunner deskCommand(SupportDesk desk) {
		return (arguments) -> {
			if (arguments.getNonOptionArgs().isEmpty()) {
				System.out.println("\n=== The support desk, whose tool calls are checked");
				Transcript.print("Customer", ScriptedDesk.COMPLAINT);
				try {
					desk.answer(ScriptedDesk.COMPLAINT);
				}
				catch (RuntimeException ex) {
					Transcript.print("Failed", ex.getMessage());
				}
			}
		};
	}

}
