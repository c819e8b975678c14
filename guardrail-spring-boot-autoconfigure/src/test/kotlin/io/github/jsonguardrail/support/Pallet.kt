package io.github.jsonguardrail.support

import io.github.jsonguardrail.JsonGuardrail

data class Pallet(val id: Int, val tags: List<String>, val notes: List<String?> = emptyList(), val copies: Int = 1,
		val damaged: Boolean = false, val unit: String = "box", val sizes: Map<String, List<Int>> = emptyMap())

data class Shelf(var labels: List<String> = emptyList(), var rows: Int = 0, var depth: Int = 4)

interface Labeller {

	@JsonGuardrail
	fun labels(text: String): List<String>

}
