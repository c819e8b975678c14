package io.github.jsonguardrail.internal.service;

import java.util.concurrent.atomic.AtomicInteger;

import dev.langchain4j.agent.tool.Tool;

/**
 * A tool that counts its calls.
 */
class Atlas {

	final AtomicInteger calls = new AtomicInteger();

	@Tool
	public String lookUp() {
		this.calls.incrementAndGet();
		return "Oslo";
	}

}
