/**
 * Attaches guards to AI services and agents that are already built, by putting stand-ins
 * around their models, tools, memories and listeners. All reflection into LangChain4j is
 * here. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.service;

import org.jspecify.annotations.NullMarked;
