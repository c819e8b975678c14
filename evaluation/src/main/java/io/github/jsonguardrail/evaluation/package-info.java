/**
 * The evaluation's Java contenders. The harness starts one, gives it tasks on standard
 * input, and reads what its caller got from standard output.
 */
@NullMarked
package io.github.jsonguardrail.evaluation;

import org.jspecify.annotations.NullMarked;
