package com.acme;

import java.time.LocalDate;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;

import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/**
 * With only the starter.
 */
@Configuration(proxyBeanMethods = false)
class Flavour {

	static final String BAD_REPLY = "{\"day\": \"soon\", \"guests\": 2}";

	static void verify(ApplicationContext context) {
		Assert.state(!ClassUtils.isPresent("jakarta.validation.Validator", null), "The starter brought validation");
		Assert.state(!ClassUtils.isPresent("org.springframework.jdbc.core.JdbcTemplate", null),
				"The starter brought JDBC");
		Assert.state(!context.containsBean("guardrailsEndpoint"), "The starter brought Actuator");
	}

	@Bean
	Planner planner(ChatModel model) {
		return AiServices.create(Planner.class, model);
	}

	record Visit(LocalDate day, int guests) {
	}

	interface Planner {

		Visit plan(String text);

	}

}
