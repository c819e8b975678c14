package io.github.jsonguardrail.internal.spring;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.context.ApplicationEventPublisher;

import io.github.jsonguardrail.ToolCallEvent;

/**
 * Publishes what became of tool calls. A listener's exception goes no further: it would
 * pass for the tool's own, and a model or a person would try the action again.
 */
public record ToolEvents(ApplicationEventPublisher publisher) {

	private static final Logger logger = LoggerFactory.getLogger(ToolEvents.class);

	public void publish(ToolCallEvent event) {
		try {
			this.publisher.publishEvent(event);
		}
		catch (Throwable ex) {
			logger.error("A listener failed on {}", event, ex);
		}
	}

}
