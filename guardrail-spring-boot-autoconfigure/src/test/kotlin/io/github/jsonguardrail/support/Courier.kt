package io.github.jsonguardrail.support

import dev.langchain4j.agent.tool.P
import dev.langchain4j.agent.tool.Tool
import jakarta.validation.constraints.Positive

class Courier {

	@Tool
	fun send(@P(name = "parcel") parcel: Parcel, @P(name = "days") @Positive days: Int, @P(name = "note") note: String?) =
		"$parcel $days $note"

}
