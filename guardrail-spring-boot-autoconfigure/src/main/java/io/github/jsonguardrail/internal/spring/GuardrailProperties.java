package io.github.jsonguardrail.internal.spring;

import java.time.Duration;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

import io.github.jsonguardrail.OnTruncation;
import io.github.jsonguardrail.internal.guard.GivenSettings;

/**
 * The keys under {@code guardrail}. This is no bean: {@link PropertySections} binds each
 * part by itself, before there are beans.
 *
 * @param enabled Whether to make guardrail beans and attach them to AI services.
 * @param defaults Settings of each output that does not have its own.
 * @param outputs Outputs by name. The output "line-items" is the bean
 * "lineItemsGuardrail".
 * @param tools Checks on the arguments of tool calls.
 */
@ConfigurationProperties("guardrail")
record GuardrailProperties(@DefaultValue("true") boolean enabled, @NestedConfigurationProperty GivenSettings defaults,
		Map<String, Output> outputs, Tools tools) {

	/**
	 * The keys under {@code guardrail.tools}: its own, and the {@link GivenSettings} that
	 * apply to arguments.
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
	 * @param approval Holding of tool calls for a person.
	 */
	record Tools(@Nullable Boolean enabled, @Nullable List<String> exclude, @Nullable List<String> readOnly,
			@Nullable Boolean repair, @Nullable Integer maxAttempts, @Nullable String reprompt,
			@Nullable Approval approval) {
	}

	/**
	 * The keys under {@code guardrail.tools.approval}.
	 *
	 * @param enabled Whether a ToolRule's doubt holds the call for a person. Otherwise
	 * the doubt is a rejection.
	 * @param tools Names of tools whose every call is held. Setting it enables approval.
	 * @param expiresAfter Age from which a held call cannot be approved.
	 * @param initializeSchema When to create the tables of held calls.
	 */
	record Approval(@Nullable Boolean enabled, @Nullable List<String> tools, @Nullable Duration expiresAfter,
			ApprovalSettings.@Nullable SchemaInitialization initializeSchema) {
	}

	/**
	 * The keys of one output: these four, and all {@link GivenSettings}. Those are
	 * repeated because an IDE completes the keys of a map's value from its class.
	 *
	 * @param type Fully qualified name of the output type, with any type arguments.
	 * @param methods String or streaming methods to guard as well, each as the service's
	 * fully qualified name, a dot and the method's name.
	 * @param attach Whether to attach the guardrail to AI services.
	 * @param schema Location of a JSON Schema that the answer must follow.
	 */
	record Output(String type, List<String> methods, Boolean attach, Integer maxAttempts, String message,
			String reprompt, Boolean strict, Boolean repair, OnTruncation onTruncation, Integer maxLength,
			Integer maxDepth, List<String> locales, GivenSettings.Retry retry, GivenSettings.Review review,
			GivenSettings.Examples examples, String schema) {
	}

}
