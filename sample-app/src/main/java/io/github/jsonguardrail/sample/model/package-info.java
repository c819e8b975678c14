/**
 * The model that both screens use: an OpenAI-compatible server, or else prepared replies.
 */
@NullMarked
package io.github.jsonguardrail.sample.model;

import org.jspecify.annotations.NullMarked;
