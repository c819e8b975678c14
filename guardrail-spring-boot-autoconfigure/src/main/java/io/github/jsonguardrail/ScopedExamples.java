package io.github.jsonguardrail;

import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

import io.github.jsonguardrail.internal.guard.examples.ExampleIndex;
import org.jspecify.annotations.Nullable;

import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

/**
 * Examples that an application adds and removes while it runs. Each belongs to a scope,
 * such as a tenant, and a call is shown only those of its own scope. They are ranked as
 * those of a file are, by the words that they share with the call's text, and the rarity
 * of a word is counted within the scope.
 * <p>
 * The examples are kept in memory. Storing them, and adding them again at start-up, is
 * the application's job. Instances are thread-safe.
 *
 * @param <S> the type of a scope, which is compared by {@code equals}
 * @param <T> the output type
 */
public final class ScopedExamples<S, T> implements ExampleSource<T> {

	private final Function<ExampleQuery, ? extends @Nullable S> scopeOfCall;

	private final ConcurrentMap<S, ExampleIndex<T>> scopes = new ConcurrentHashMap<>();

	/**
	 * Creates an instance with no examples.
	 * @param scopeOfCall gives the scope of a call, as in
	 * {@code (query) -> (String) query.arguments().get(0)}. A call whose scope is null is
	 * shown no examples. It is asked for each method that returns the type, and for a
	 * call on a plain model, which has no arguments. So never take the scope from a place
	 * where some method has a caller's free text.
	 */
	public ScopedExamples(Function<ExampleQuery, ? extends @Nullable S> scopeOfCall) {
		this.scopeOfCall = ensureNotNull(scopeOfCall, "scopeOfCall");
	}

	/**
	 * Adds an example, in place of any that the scope has for the same text. Texts that
	 * differ only in white space are the same.
	 * @param scope whose calls may be shown it
	 * @param example the example, whose truth must not be changed afterwards
	 */
	public void add(S scope, Example<T> example) {
		ensureNotNull(example, "example");
		this.scopes.compute(ensureNotNull(scope, "scope"), (key, existing) -> {
			ExampleIndex<T> index = (existing != null) ? existing : new ExampleIndex<>();
			index.add(example);
			return index;
		});
	}

	/**
	 * Removes an example. No call that starts afterwards is shown it.
	 * @param scope the scope that it was added under
	 * @param text its text
	 * @return whether there was one
	 */
	public boolean remove(S scope, String text) {
		ensureNotNull(text, "text");
		AtomicBoolean removed = new AtomicBoolean();
		this.scopes.computeIfPresent(ensureNotNull(scope, "scope"), (key, index) -> {
			removed.set(index.remove(text));
			return (index.size() > 0) ? index : null;
		});
		return removed.get();
	}

	/**
	 * Removes all examples of a scope.
	 * @param scope the scope
	 */
	public void clear(S scope) {
		this.scopes.remove(ensureNotNull(scope, "scope"));
	}

	/**
	 * Counts the examples of a scope.
	 * @param scope the scope
	 * @return their number
	 */
	public int size(S scope) {
		ExampleIndex<T> index = this.scopes.get(ensureNotNull(scope, "scope"));
		return (index != null) ? index.size() : 0;
	}

	@Override
	public List<Example<T>> nearest(ExampleQuery query) {
		S scope = this.scopeOfCall.apply(query);
		ExampleIndex<T> index = (scope != null) ? this.scopes.get(scope) : null;
		return (index != null) ? index.nearest(query) : List.of();
	}

}
