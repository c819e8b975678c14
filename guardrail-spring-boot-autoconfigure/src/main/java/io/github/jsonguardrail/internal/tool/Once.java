package io.github.jsonguardrail.internal.tool;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;

/**
 * Makes a value at its first use. It holds no lock meanwhile, since that may create
 * beans. Threads that race may each make one, and all get the first.
 *
 * @param <V> the value
 */
public final class Once<V> implements Supplier<V> {

	private final Supplier<V> factory;

	private final AtomicReference<@Nullable V> made = new AtomicReference<>();

	private Once(Supplier<V> factory) {
		this.factory = factory;
	}

	public static <V> Supplier<V> of(Supplier<V> factory) {
		return new Once<>(factory);
	}

	@Override
	public V get() {
		if (this.made.get() == null) {
			this.made.compareAndSet(null, this.factory.get());
		}
		return Objects.requireNonNull(this.made.get());
	}

}
