package io.github.jsonguardrail.internal.shape.jackson;

import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.cfg.DeserializerFactoryConfig;
import com.fasterxml.jackson.databind.deser.BeanDeserializerFactory;
import com.fasterxml.jackson.databind.deser.std.StdDelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.util.Converter;

/**
 * Applies {@code @JsonDeserialize} and {@code @JsonTypeInfo} as Jackson does for a bean's
 * property. Jackson opens those steps only to subclasses of its factory.
 */
final class MemberAnnotations extends BeanDeserializerFactory {

	private final transient DeserializationContext context;

	MemberAnnotations(DeserializationContext context) {
		super(new DeserializerFactoryConfig());
		this.context = context;
	}

	JavaType refinedType(AnnotatedMember member, JavaType declared) throws JsonMappingException {
		return resolveMemberAndTypeAnnotations(this.context, member, declared);
	}

	JsonDeserializer<?> deserializer(BeanProperty property) throws JsonMappingException {
		AnnotatedMember member = property.getMember();
		JsonDeserializer<?> own = findDeserializerFromAnnotation(this.context, member);
		Object converterClass = this.context.getAnnotationIntrospector().findDeserializationConverter(member);
		if (own == null && converterClass != null) {
			Converter<Object, Object> converter = this.context.converterInstance(member, converterClass);
			own = new StdDelegatingDeserializer<>(converter);
		}
		return (own != null) ? this.context.handlePrimaryContextualization(own, property, property.getType())
				: this.context.findContextualValueDeserializer(property.getType(), property);
	}

}
