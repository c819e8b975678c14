/**
 * One tool call: it checks the arguments before the tool runs, keeps a reprompt from
 * repeating an action, holds a call for a person, and leaves a history that providers
 * accept. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.call.tool;

import org.jspecify.annotations.NullMarked;
