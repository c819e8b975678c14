package io.github.jsonguardrail.sample.invoice;

import io.github.jsonguardrail.JsonGuardrail;

/**
 * The answer of a classifier. A model may give the constant alone, but none is ever
 * picked out of a sentence.
 */
@JsonGuardrail
public enum DocumentKind {

	INVOICE, REMINDER, CREDIT_NOTE

}
