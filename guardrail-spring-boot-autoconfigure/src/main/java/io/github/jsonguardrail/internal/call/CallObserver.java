package io.github.jsonguardrail.internal.call;

import io.github.jsonguardrail.internal.guard.CallSite;

/** The former place of the observer. */
public interface CallObserver extends io.github.jsonguardrail.internal.guard.CallObserver {

	@Override
	Watch start(CallSite site);

}
