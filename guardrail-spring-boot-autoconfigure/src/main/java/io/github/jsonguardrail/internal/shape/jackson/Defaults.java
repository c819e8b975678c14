package io.github.jsonguardrail.internal.shape.jackson;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.shape.Property;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which properties of a class have a default. It binds one empty object and
 * looks at the result, which works alike for fields, constructors and builders. That runs
 * the class's own code, so it waits until a reply has left a property out.
 */
final class Defaults {

	private final DeserializerBinder binder;

	private final String emptyJson;

	/**
	 * The empty object: null until it is needed, and absent where the class cannot be
	 * bound from one.
	 */
	private final AtomicReference<@Nullable Optional<Object>> emptyObject = new AtomicReference<>();

	Defaults(ObjectMapper mapper, BeanView view, boolean asArray) {
		this.binder = new DeserializerBinder(mapper, view.source());
		this.emptyJson = asArray ? "[]" : "{}";
	}

	boolean hasOneFor(Property property) {
		Optional<Object> empty = Objects.requireNonNull(this.emptyObject.updateAndGet(
				(known) -> (known != null) ? known : Optional.ofNullable(this.binder.bindJsonOrNull(this.emptyJson))));
		return empty.isPresent() && Property.isDefault(property.readFrom(empty.get(), 0));
	}

}
