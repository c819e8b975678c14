package com.acme;

import com.acme.Desk.Guest;
import com.acme.Desk.Room;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.OutputRule;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;

@Configuration(proxyBeanMethods = false)
class DeskConfiguration {

	@Bean
	Desk desk(Script model, Porter porter) {
		return AiServices.builder(Desk.class)
			.chatModel(model)
			.streamingChatModel(model.streaming())
			.tools(porter)
			.build();
	}

	@Bean
	@Order(2)
	OutputRule<Room> hasBeds() {
		return (room, context) -> {
			if (room.beds() < 1) {
				context.reject("beds", "second rule");
			}
		};
	}

	@Bean
	@Order(1)
	OutputRule<Room> hasName() {
		return (room, context) -> {
			if (room.name().isEmpty()) {
				context.reject("name", "first rule");
			}
		};
	}

	@Bean
	JsonExtractorOutputGuardrail<Guest> lenient(JsonExtractorOutputGuardrail.Builder<Guest> builder) {
		return builder.repair(true).build();
	}

	@Bean
	OutputRule<Guest> isKnown() {
		return (guest, context) -> {
			if (guest.name().equals("?")) {
				context.reject("name", "is unknown");
			}
		};
	}

}
