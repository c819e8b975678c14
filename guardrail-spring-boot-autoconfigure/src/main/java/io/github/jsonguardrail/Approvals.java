package io.github.jsonguardrail;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;

import org.jspecify.annotations.Nullable;

/**
 * The tool calls that are held for a person. This is a bean wherever
 * {@code guardrail.tools.approval} is switched on, and every JVM on the same database
 * sees the same actions.
 * <p>
 * It does not ask who is calling, so secure the code that calls it. Where the database
 * fails, a method throws Spring's {@code DataAccessException} and no tool has run.
 */
public interface Approvals {

	/**
	 * Returns all actions that await a decision and have not expired.
	 * @return the actions, oldest first
	 */
	List<ToolAction> pending();

	/**
	 * Returns one page of {@link #pending()}. Deciding the actions of a page does not
	 * shift the next.
	 * @param after the id of the previous page's last action, or null for the first page
	 * @param limit the most actions to return, at least 1
	 * @return the actions, oldest first
	 * @throws NoSuchElementException if no action has the id {@code after}
	 */
	List<ToolAction> pending(@Nullable String after, int limit);

	/**
	 * Returns the actions whose tool was started and has no recorded end. Each is running
	 * now, or was cut off by a crash and needs a person to {@link #settle} it.
	 * @return the actions, oldest first
	 */
	List<ToolAction> started();

	/**
	 * Returns an action in whatever state it is.
	 * @param id the action's id
	 * @return the action, or empty if there is none with this id
	 */
	Optional<ToolAction> find(String id);

	/**
	 * Checks the stored call again, and runs its tool at most once, in this thread and
	 * its security context. A caller whom the tool's method security turns away gets
	 * Spring Security's exception, and the action stays pending.
	 * @param id the action's id
	 * @param by who approves, for the record
	 * @return the action with its result, as {@link ToolAction.State#SUCCEEDED},
	 * {@link ToolAction.State#FAILED} or {@link ToolAction.State#REJECTED}
	 * @throws NoSuchElementException if no action has this id
	 * @throws ActionNotPendingException if the action is decided or has expired
	 * @throws IllegalStateException if a transaction is active, since its rollback would
	 * undo a tool that is recorded as run. Also if this JVM lacks the tool, or its
	 * parameters have changed. The action then stays pending
	 */
	ToolAction approve(String id, String by);

	/**
	 * Decides that a call is never to run. This is committed at once, also where the
	 * caller's transaction rolls back.
	 * @param id the action's id
	 * @param by who denies, for the record
	 * @param reason why, which becomes the action's result
	 * @return the action, as {@link ToolAction.State#DENIED}
	 * @throws NoSuchElementException if no action has this id
	 * @throws ActionNotPendingException if the action is decided or has expired
	 */
	ToolAction deny(String id, String by, String reason);

	/**
	 * Records what a person has found out about an action that a crash left
	 * {@link ToolAction.State#STARTED}. It never runs the tool. Should the tool still be
	 * running, its own end replaces this one.
	 * @param id the action's id
	 * @param by who has looked into it, which the action's result then names
	 * @param outcome {@link ToolAction.State#SUCCEEDED} if the tool had its effect, or
	 * else {@link ToolAction.State#FAILED}
	 * @return the action, in that state
	 * @throws NoSuchElementException if no action has this id
	 * @throws IllegalArgumentException if the outcome is any other state
	 * @throws ActionNotPendingException if the action has come to an end already
	 * @throws IllegalStateException if the action is still pending
	 */
	ToolAction settle(String id, String by, ToolAction.State outcome);

}
