package com.acme;

import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.util.Assert;

/**
 * Makes one guarded call that needs a reprompt, and throws if anything is amiss.
 */
@SpringBootApplication
public class Consumer {

	public static void main(String[] args) throws Exception {
		Assert.state(SpringBootVersion.getVersion().equals(args[0]), "The starter changed the version of Boot");
		Assert.state(
				System.getProperty("java.class.path")
					.split("langchain4j-(?!core|spring-boot-starter|reactive|\\d)").length == 1,
				"The starter brought a provider");
		try (ConfigurableApplicationContext context = SpringApplication.run(Consumer.class)) {
			Flavour.Visit visit = context.getBean(Flavour.Planner.class).plan("When?");
			Assert.state(visit.equals(new Flavour.Visit(LocalDate.of(2024, 2, 29), 2)), "Got " + visit);
			Flavour.verify(context);
		}
	}

	@Bean
	ChatModel model() {
		Iterator<String> replies = List.of(Flavour.BAD_REPLY, "Sure: {\"day\": \"2024-02-29\", \"guests\": 2}")
			.iterator();
		return new ChatModel() {

			@Override
			public ChatResponse doChat(ChatRequest request) {
				return ChatResponse.builder().aiMessage(AiMessage.from(replies.next())).build();
			}

		};
	}

}
