/**
 * What the stages of the pipeline hand to each other: the candidate answer, the findings
 * on it, and the verdict. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.verdict;

import org.jspecify.annotations.NullMarked;
