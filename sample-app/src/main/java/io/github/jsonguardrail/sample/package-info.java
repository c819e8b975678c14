/**
 * Extracts invoices from their text, on the command line or over HTTP.
 */
@NullMarked
package io.github.jsonguardrail.sample;

import org.jspecify.annotations.NullMarked;
