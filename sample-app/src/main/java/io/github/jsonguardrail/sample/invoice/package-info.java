/**
 * Reads invoices, has a person review them, and shows the reviews to the model as
 * examples.
 */
@NullMarked
package io.github.jsonguardrail.sample.invoice;

import org.jspecify.annotations.NullMarked;
