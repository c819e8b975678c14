package io.github.jsonguardrail.internal.shape.jackson;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.SettableAnyProperty;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.util.IgnorePropertiesUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads the protected state of a bean deserializer, such as its ignored keys. Only a
 * subclass can, so this is a copy of the deserializer, which never binds anything.
 */
final class BeanView extends BeanDeserializer {

	private final BeanDeserializerBase source;

	BeanView(BeanDeserializerBase source) {
		super(source);
		this.source = source;
	}

	/** Returns the deserializer that this is a copy of. */
	BeanDeserializerBase source() {
		return this.source;
	}

	/** Returns the properties in the order in which an array would have their values. */
	List<SettableBeanProperty> allProperties() {
		return Arrays.stream(this._beanProperties.getPropertiesInInsertionOrder()).filter(Objects::nonNull).toList();
	}

	List<SettableBeanProperty> writableProperties() {
		return allProperties().stream()
			.filter((property) -> !property.isIgnorable() && !property.isInjectionOnly())
			.filter((property) -> !isIgnored(property.getName()) && !isAnySetter(property))
			.toList();
	}

	/**
	 * Jackson lists a creator's {@code @JsonAnySetter} parameter as a property too, but
	 * drops a value that is written under its name.
	 */
	private boolean isAnySetter(SettableBeanProperty property) {
		return this._anySetter != null && property.getMember() instanceof AnnotatedParameter parameter
				&& parameter.equals(this._anySetter.getProperty().getMember());
	}

	boolean hasNoProperties() {
		return writableProperties().isEmpty() && !hasUnwrapped() && !hasExternalTags();
	}

	boolean tolerates(String key) {
		return this._ignoreAllUnknown || hasUnwrapped() || isIgnored(key);
	}

	boolean isIgnored(String key) {
		return IgnorePropertiesUtil.shouldIgnore(key, this._ignorableProps, this._includableProps);
	}

	@Nullable SettableAnyProperty anySetter() {
		return this._anySetter;
	}

	/**
	 * Returns what reads the value of a delegating creator, once Jackson has chosen it.
	 */
	@Nullable JsonDeserializer<?> delegate(boolean fromArray) {
		return fromArray ? this._arrayDelegateDeserializer : this._delegateDeserializer;
	}

	boolean hasUnwrapped() {
		return this._unwrappedPropertyHandler != null;
	}

	/**
	 * Returns whether a property has its tag beside it. Jackson keeps such a property out
	 * of {@link #allProperties()}.
	 */
	boolean hasExternalTags() {
		return this._externalTypeIdHandler != null;
	}

	/** Returns whether the class has {@code @JsonIdentityInfo}. */
	boolean hasObjectId() {
		return this._objectIdReader != null;
	}

}
