/**
 * All that needs Spring or Micrometer. It turns properties and annotations into outputs
 * and their beans, decides which output guards each method of a service, and supplies the
 * meters, the endpoint and the AOT hints. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.spring;

import org.jspecify.annotations.NullMarked;
