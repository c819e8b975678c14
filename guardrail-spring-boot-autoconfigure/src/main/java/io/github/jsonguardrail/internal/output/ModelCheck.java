package io.github.jsonguardrail.internal.output;

import dev.langchain4j.guardrail.ChatExecutor;

/**
 * The executor in a request that checks a reply at the model. By it the guardrail knows
 * that the value is wanted whatever the method's return type, since LangChain4j will not
 * cast it.
 */
public interface ModelCheck extends ChatExecutor {

	/**
	 * Notes that the reply was accepted only after its syntax was mended.
	 */
	void onRepair();

}
