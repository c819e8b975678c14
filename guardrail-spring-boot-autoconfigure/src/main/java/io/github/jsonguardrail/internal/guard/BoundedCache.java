package io.github.jsonguardrail.internal.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.util.LRUMap;

/**
 * A cache that forgets the entry least recently used, since a program may send a new
 * schema or new tools with each call. Thread-safe.
 *
 * @param <K> the key
 * @param <V> what is kept for it
 */
public final class BoundedCache<K, V> {

	private final LRUMap<K, V> entries;

	public BoundedCache(int limit) {
		this.entries = new LRUMap<>(0, limit);
	}

	/** Holds no lock while the factory runs, since that may create beans. */
	public V get(K key, Supplier<V> factory) {
		V value = this.entries.get(key);
		if (value == null) {
			value = factory.get();
			this.entries.put(key, value);
		}
		return value;
	}

	public List<V> values() {
		List<V> values = new ArrayList<>();
		this.entries.contents((key, value) -> values.add(value));
		return values;
	}

}
