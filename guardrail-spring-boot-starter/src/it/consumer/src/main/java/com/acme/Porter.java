package com.acme;

import java.util.ArrayList;
import java.util.List;

import dev.langchain4j.agent.tool.Tool;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.Verbatim;

import org.springframework.stereotype.Component;

/** Has a tool that is checked because of its annotation. */
@Component
class Porter {

	final List<Bag> carried = new ArrayList<>();

	@Tool
	@JsonGuardrail
	void carry(Bag bag) {
		this.carried.add(bag);
	}

	record Bag(@Verbatim String tag, int kilos) {
	}

}
