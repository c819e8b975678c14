package io.github.jsonguardrail.internal.output;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;

/**
 * A value that is made at its first use. It takes no lock, since making a value may take
 * the bean factory's. Threads that race may each make one, and all get the first.
 */
public final class Lazy<T> implements Supplier<T> {

	private final AtomicReference<@Nullable T> value = new AtomicReference<>();

	private final Supplier<T> factory;

	public Lazy(Supplier<T> factory) {
		this.factory = factory;
	}

	@Override
	public T get() {
		if (this.value.get() == null) {
			this.value.compareAndSet(null, this.factory.get());
		}
		return Objects.requireNonNull(this.value.get());
	}

}
