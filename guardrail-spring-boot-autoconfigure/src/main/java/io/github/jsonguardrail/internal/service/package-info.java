/**
 * Guards a built AI service at its model: each reply is checked, and reprompted for,
 * before the rest of LangChain4j sees it. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.service;

import org.jspecify.annotations.NullMarked;
