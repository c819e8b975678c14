package io.github.jsonguardrail.support

import jakarta.validation.constraints.Min
import jakarta.validation.constraints.Size

/** Without `@field:`, Kotlin puts these constraints on the constructor's parameters. */
data class Crate(@Size(min = 2) val label: String, @Min(1) val copies: Int = 1)
