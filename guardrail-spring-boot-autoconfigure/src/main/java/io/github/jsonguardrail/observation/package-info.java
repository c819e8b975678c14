/**
 * The Micrometer observation of a guarded call, and the convention that gives it its name
 * and tags.
 */
@NullMarked
package io.github.jsonguardrail.observation;

import org.jspecify.annotations.NullMarked;
