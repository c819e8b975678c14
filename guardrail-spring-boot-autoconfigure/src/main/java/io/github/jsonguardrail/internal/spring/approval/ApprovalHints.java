package io.github.jsonguardrail.internal.spring.approval;

import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;

/** Keeps the schema's scripts in a native image. */
public final class ApprovalHints implements RuntimeHintsRegistrar {

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		hints.resources().registerPattern(Platform.SCRIPTS.formatted("*"));
	}

}
