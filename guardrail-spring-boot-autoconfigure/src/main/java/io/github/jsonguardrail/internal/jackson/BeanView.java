package io.github.jsonguardrail.internal.jackson;

import java.util.Arrays;
import java.util.List;

import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.util.IgnorePropertiesUtil;

/**
 * What a bean deserializer knows but does not publish. Jackson opens that state to
 * subclasses through the copy constructor; this copy never binds anything.
 */
final class BeanView extends BeanDeserializer {

	BeanView(BeanDeserializerBase source) {
		super(source);
	}

	List<SettableBeanProperty> writableProperties() {
		return Arrays.stream(this._beanProperties.getPropertiesInInsertionOrder())
			.filter((property) -> property != null && !property.isIgnorable() && !property.isInjectionOnly())
			.filter((property) -> !isIgnored(property.getName()))
			.toList();
	}

	boolean hasNoProperties() {
		return writableProperties().isEmpty() && !hasUnwrapped();
	}

	boolean tolerates(String key) {
		return this._ignoreAllUnknown || hasUnwrapped() || isIgnored(key);
	}

	boolean isIgnored(String key) {
		return IgnorePropertiesUtil.shouldIgnore(key, this._ignorableProps, this._includableProps);
	}

	boolean hasAnySetter() {
		return this._anySetter != null;
	}

	boolean hasUnwrapped() {
		return this._unwrappedPropertyHandler != null;
	}

	/**
	 * Returns whether the JSON has ids that are no properties: external type ids or
	 * object ids.
	 */
	boolean hasIds() {
		return this._externalTypeIdHandler != null || this._objectIdReader != null;
	}

}
