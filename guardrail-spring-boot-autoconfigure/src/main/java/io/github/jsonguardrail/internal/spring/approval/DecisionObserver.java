package io.github.jsonguardrail.internal.spring.approval;

import io.github.jsonguardrail.ToolAction;

/** Hears of each decision made in this JVM, so that only the meters need Micrometer. */
public interface DecisionObserver {

	/** Takes an action that has been denied or rejected, or whose tool has ended. */
	void decided(ToolAction action);

}
