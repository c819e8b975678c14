package io.github.jsonguardrail.internal.call.tool;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;

/**
 * A cache that forgets the entry least recently used, since providers may give new tools
 * at each call. Thread-safe.
 *
 * @param <K> the key
 * @param <V> what is kept for it
 */
final class RecentEntries<K, V> {

	private final int limit;

	private final Map<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);

	RecentEntries(int limit) {
		this.limit = limit;
	}

	/** Holds no lock while the factory runs, since that may create beans. */
	V get(K key, Supplier<V> factory) {
		V known = find(key);
		return (known != null) ? known : put(key, factory.get());
	}

	private synchronized @Nullable V find(K key) {
		return this.entries.get(key);
	}

	private synchronized V put(K key, V value) {
		this.entries.put(key, value);
		if (this.entries.size() > this.limit) {
			this.entries.remove(this.entries.keySet().iterator().next());
		}
		return value;
	}

	synchronized List<V> values() {
		return List.copyOf(this.entries.values());
	}

}
