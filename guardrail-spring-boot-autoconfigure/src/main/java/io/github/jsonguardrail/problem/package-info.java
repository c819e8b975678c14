/**
 * What was wrong with a reply, as plain data.
 */
@NullMarked
package io.github.jsonguardrail.problem;

import org.jspecify.annotations.NullMarked;
