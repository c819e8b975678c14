package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.OnTruncation;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.Resource;

/**
 * The keys under {@code guardrail} and their types, for IDE completion.
 *
 * @param enabled Whether to make guardrail beans and attach them to AI services.
 * @param defaults Settings of each output that does not have its own.
 * @param outputs Outputs by name. The output "line-items" is the bean
 * "lineItemsGuardrail".
 * @param tools Checks on the arguments of tool calls.
 */
@ConfigurationProperties("guardrail")
record GuardrailProperties(@DefaultValue("true") boolean enabled, Defaults defaults, Map<String, Output> outputs,
		Tools tools) {

	/**
	 * The keys under {@code guardrail.tools}.
	 *
	 * @param enabled Whether to check every tool, or only those with JsonGuardrail. When
	 * not set, each tool that declares a check is checked, and all are once there is a
	 * ToolRule.
	 * @param exclude Names of tools to leave unchecked.
	 * @param readOnly Names of tools that change nothing. They run again when the model
	 * repeats a call after a correction, where another tool gives its earlier result.
	 * @param repair Whether to mend syntax slips that have exactly one reading.
	 * @param maxAttempts Number of rounds in a row with a rejected tool call at which the
	 * service call fails.
	 * @param reprompt Text of the tool result for a rejected call. It may use
	 * {{problems}}, {{format}} and {{tool}}.
	 */
	record Tools(Boolean enabled, List<String> exclude, List<String> readOnly, @DefaultValue("false") Boolean repair,
			@DefaultValue("3") Integer maxAttempts, String reprompt) {
	}

	/**
	 * The keys under {@code guardrail.defaults}.
	 *
	 * @param maxAttempts Number of rejected replies at which a call fails.
	 * @param message Start of the failure message.
	 * @param reprompt Text sent after a rejected reply. It may use {{problems}},
	 * {{format}} and {{type}}.
	 * @param strict Whether each property that is not nullable and has no default must be
	 * there, in its own JSON type.
	 * @param repair Whether to mend syntax slips that have exactly one reading.
	 * @param onTruncation Action to take when the model stops at its token limit.
	 * @param maxLength Maximum number of characters in a reply.
	 * @param maxDepth Maximum nesting of objects and arrays in a reply, up to 1000.
	 * @param locales Language tags whose spellings of numbers and dates count as
	 * quotations.
	 * @param retry Changes to the attempts after the first.
	 * @param review Comparison of several answers to one request.
	 */
	record Defaults(@DefaultValue("3") Integer maxAttempts, @DefaultValue("Invalid JSON") String message,
			String reprompt, @DefaultValue("false") Boolean strict, @DefaultValue("false") Boolean repair,
			@DefaultValue("fail") OnTruncation onTruncation, @DefaultValue("4000000") Integer maxLength,
			@DefaultValue("128") Integer maxDepth, List<String> locales, Retry retry, Review review) {
	}

	/**
	 * The keys under {@code retry}.
	 *
	 * @param temperature Temperature from the second attempt on.
	 * @param maxOutputTokens Token limit with which a reply is asked for afresh, after it
	 * was cut at a lower or unknown one.
	 * @param model Name of the model bean that takes the last attempt, or the names of
	 * one blocking model and one streaming.
	 * @param tokenBudget Number of tokens that a call may use before no further attempt
	 * starts.
	 * @param failedElements Whether to ask only for the failed elements of a list.
	 */
	record Retry(Double temperature, Integer maxOutputTokens, List<String> model, Integer tokenBudget,
			@DefaultValue("false") Boolean failedElements) {
	}

	/**
	 * The keys under {@code review}.
	 *
	 * @param samples Number of answers to compare, the accepted one among them.
	 * @param temperature Temperature of the samples after the accepted answer.
	 */
	record Review(@DefaultValue("1") Integer samples, Double temperature) {
	}

	/**
	 * The keys of one output: these four, and those of {@link Defaults}.
	 *
	 * @param type Fully qualified name of the output type, with any type arguments.
	 * @param schema Location of a JSON Schema that the answer must follow.
	 * @param methods String or streaming methods to guard as well, each as the service's
	 * fully qualified name, a dot and the method's name.
	 * @param attach Whether to attach the guardrail to AI services.
	 */
	record Output(String type, Resource schema, List<String> methods, Boolean attach, Integer maxAttempts,
			String message, String reprompt, Boolean strict, Boolean repair, OnTruncation onTruncation,
			Integer maxLength, Integer maxDepth, List<String> locales, Retry retry, Review review) {
	}

}
