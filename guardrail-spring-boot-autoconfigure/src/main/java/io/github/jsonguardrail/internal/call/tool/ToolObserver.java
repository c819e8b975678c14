package io.github.jsonguardrail.internal.call.tool;

import io.github.jsonguardrail.internal.call.CallObserver;
import io.github.jsonguardrail.internal.guard.CallSite;

/** The former name of the observer. */
public interface ToolObserver extends CallObserver {

	@Override
	default Watch start(CallSite site) {
		return Watch.NONE;
	}

}
