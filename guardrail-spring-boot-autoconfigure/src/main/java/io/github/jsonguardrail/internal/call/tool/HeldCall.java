package io.github.jsonguardrail.internal.call.tool;

/**
 * A tool call that awaits a person, with all that another JVM needs to run it.
 *
 * @param service the name of the service's bean
 * @param serviceType the name of the service's interface, which tells the agents of one
 * workflow bean apart
 * @param tool the tool's name
 * @param parameters describes the tool's parameters, so that a change is noticed
 * @param arguments the checked arguments, as a JSON object
 * @param reason why the call is held, for the person who decides
 * @param memoryIdType the name of the memory id's type
 * @param memoryId the memory id, as JSON
 * @param fingerprint 64 hexadecimal digits, which are equal for calls that are the same
 * action
 */
public record HeldCall(String service, String serviceType, String tool, String parameters, String arguments,
		String reason, String memoryIdType, String memoryId, String fingerprint) {

	/** Leaves out the arguments, which must not reach a log. */
	@Override
	public String toString() {
		return "HeldCall[service=" + this.service + ", tool=" + this.tool + "]";
	}

}
