package io.github.jsonguardrail.internal.guard;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;

/**
 * Makes a value at its first use, which may create beans. Spring's
 * {@code SingletonSupplier} would hold a lock meanwhile, and so could deadlock with the
 * bean factory. Threads that race may each make one, and all get the first.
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
