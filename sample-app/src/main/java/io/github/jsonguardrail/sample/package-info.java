/**
 * A review desk for invoices and refunds, on the command line or in a browser.
 */
@NullMarked
package io.github.jsonguardrail.sample;

import org.jspecify.annotations.NullMarked;
