package io.github.jsonguardrail.support

data class Parcel(val id: Int, val label: String, val note: String?, val copies: Int = 1)
