package io.github.jsonguardrail.internal.call.tool;

import java.util.LinkedHashMap;
import java.util.Map;

import dev.langchain4j.invocation.InvocationContext;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Writes the arguments of a held call from their bound values, so that the approver sees
 * what will run. The model's own JSON lacks what it left out: a {@code @P} default, a
 * field's initial value or a Kotlin default. Once written out, such a value also stays as
 * it was shown, even if it is {@code LocalDate.now()} or a later release changes it.
 *
 * @param tool the call's tool
 * @param invocation gives the memory id
 */
record StoredArguments(MethodTool tool, InvocationContext invocation) {

	/**
	 * Returns checked arguments in full. An argument that would not be read back as the
	 * same value stays as the model wrote it.
	 */
	String writeOut(String json) {
		Map<String, String> members = new LinkedHashMap<>();
		JsonSlice.membersOf(json).forEach((member) -> members.put(member.getKey(), member.getValue().json()));
		// The values are bound afresh, since a rule may have changed those that it saw.
		bind(members).forEach((name, value) -> {
			if (value != null) {
				writeOut(name, value, members);
			}
		});
		return JsonText.objectOf(members);
	}

	private void writeOut(String name, Object value, Map<String, String> members) {
		try {
			Map<String, String> trial = new LinkedHashMap<>(members);
			trial.put(name, this.tool.described().parameters().write(name, value));
			if (!trial.equals(members) && Action.areEqual(value, bind(trial).get(name))) {
				members.putAll(trial);
			}
		}
		catch (RuntimeException ex) {
			// A class need not be writable to be an argument.
		}
	}

	/** Returns the values by name, or none where the arguments are rejected. */
	private Map<String, Object> bind(Map<String, String> members) {
		return (this.tool.bindStored(JsonText.objectOf(members), this.invocation) instanceof Verdict.Accepted bound)
				? this.tool.argumentsOf(bound) : Map.of();
	}

}
