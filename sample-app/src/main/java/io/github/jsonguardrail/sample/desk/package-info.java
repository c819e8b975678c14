/**
 * A support desk whose model may refund an order. A small refund is paid at once, and a
 * large one waits for a person. Start with {@code Refunds} and {@code RefundRule}.
 */
@NullMarked
package io.github.jsonguardrail.sample.desk;

import org.jspecify.annotations.NullMarked;
