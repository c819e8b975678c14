package com.acme;

import java.lang.management.ManagementFactory;
import java.time.LocalDate;

import javax.management.JMException;
import javax.management.ObjectName;

import dev.langchain4j.service.spring.AiService;
import dev.langchain4j.service.spring.AiServiceWiringMode;
import io.github.jsonguardrail.JsonGuardrail;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.validation.constraints.Positive;

import org.springframework.context.ApplicationContext;
import org.springframework.util.Assert;

/**
 * With validation, Actuator, approval and {@code @AiService}.
 */
class Flavour {

	static final String BAD_REPLY = "{\"day\": \"2024-02-29\", \"guests\": 0}";

	static void verify(ApplicationContext context) throws JMException {
		MeterRegistry meters = context.getBean(MeterRegistry.class);
		Assert.state(meters.get("guardrail.property.problems").tag("kind", "constraint").counter().count() == 1,
				"No problem");
		Assert.state(meters.get("guardrail.call").tag("outcome", "success").timer().count() == 1, "No observation");
		Object listing = ManagementFactory.getPlatformMBeanServer()
			.invoke(new ObjectName("org.springframework.boot:type=Endpoint,name=Guardrails"), "guardrails",
					new Object[0], new String[0]);
		Assert.state(listing.toString().contains("Planner.plan"), "The endpoint gave " + listing);
		Assert.state(listing.toString().contains("visitGuardrail, settings={max-attempts=2"),
				"The endpoint gave " + listing);
		context.getBean(HeavyBags.class).verify();
	}

	record Visit(LocalDate day, @Positive int guests) {
	}

	@AiService(wiringMode = AiServiceWiringMode.EXPLICIT, chatModel = "model")
	interface Planner {

		@JsonGuardrail(maxAttempts = 2)
		Visit plan(String text);

	}

}
