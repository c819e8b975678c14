package io.github.jsonguardrail.internal.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.PropertyMetadata;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.cfg.DeserializerFactoryConfig;
import com.fasterxml.jackson.databind.deser.BeanDeserializerFactory;
import com.fasterxml.jackson.databind.deser.impl.TypeWrappedDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdDelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.AnnotationMap;
import com.fasterxml.jackson.databind.introspect.TypeResolutionContext;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.util.ClassUtil;
import com.fasterxml.jackson.databind.util.Converter;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Reads a method's parameters as the properties of a {@link Struct}.
 */
final class ParameterReader {

	private final ShapeReader shapes;

	private final DeserializationContext context;

	private final Method method;

	private final TypeResolutionContext typeVariables;

	/** The method and those that it overrides, on which a validator looks too. */
	private final List<Method> declarations;

	ParameterReader(ShapeReader shapes, Class<?> owner, Method method) {
		this.shapes = shapes;
		this.context = shapes.context();
		this.method = method;
		this.typeVariables = new TypeResolutionContext.Basic(this.context.getTypeFactory(),
				this.context.constructType(owner).findSuperType(method.getDeclaringClass()).getBindings());
		Stream<Method> overridden = ClassUtil.findRawSuperTypes(method.getDeclaringClass(), Object.class, false)
			.stream()
			.flatMap((parent) -> Arrays.stream(parent.getDeclaredMethods()))
			.filter((other) -> other.getName().equals(method.getName())
					&& Arrays.equals(other.getParameterTypes(), method.getParameterTypes()));
		this.declarations = Stream.concat(Stream.of(method), overridden).toList();
	}

	/**
	 * Describes the parameters that have a JSON name.
	 * @param deserializers receives what binds each of them
	 */
	Struct read(Function<Parameter, @Nullable String> naming, Map<String, JsonDeserializer<?>> deserializers) {
		Struct struct = new Struct(this.method.getName(), null, "");
		Parameter[] parameters = this.method.getParameters();
		for (int index = 0; index < parameters.length; index++) {
			String name = naming.apply(parameters[index]);
			if (name != null) {
				TypeUse use = TypeUse.ofParameter(this.declarations, index,
						this.shapes.readsKotlin(this.method.getDeclaringClass())
								? KotlinTypes.ofParameter(this.method, index) : null);
				struct.add(new Property(name, List.of(), parameters[index].getName(),
						slot(name, index, use, deserializers), false, TypeUse.description(use.annotations()).orElse(""),
						null));
			}
		}
		return struct;
	}

	private Slot slot(String name, int index, TypeUse use, Map<String, JsonDeserializer<?>> deserializers) {
		String member = "%s.%s(%s)".formatted(this.method.getDeclaringClass().getName(), this.method.getName(), name);
		AnnotationMap annotations = new AnnotationMap();
		for (Annotation annotation : use.annotations()) {
			annotations.addIfNotPresent(annotation);
		}
		AnnotatedParameter parameter = new AnnotatedParameter(
				new AnnotatedMethod(this.typeVariables, this.method, null, null),
				this.typeVariables.resolveType(this.method.getParameters()[index].getParameterizedType()),
				this.typeVariables, annotations, index);
		try {
			MemberAnnotations jackson = new MemberAnnotations(this.context);
			JavaType type = jackson.refinedType(parameter);
			BeanProperty property = new BeanProperty.Std(PropertyName.construct(name), type, null, parameter,
					PropertyMetadata.STD_OPTIONAL);
			JsonDeserializer<?> deserializer = jackson.deserializer(property);
			TypeDeserializer typeIds = type.getTypeHandler();
			deserializers.put(name, (typeIds != null)
					? new TypeWrappedDeserializer(typeIds.forProperty(property), deserializer) : deserializer);
			return this.shapes.checkedOnly(this.shapes.member(member, type, deserializer, property, use), member);
		}
		catch (JsonMappingException ex) {
			return Slot.of(new Shape.Unbindable(ex.getOriginalMessage()));
		}
	}

	/**
	 * Applies {@code @JsonDeserialize} and {@code @JsonTypeInfo} as Jackson does for a
	 * bean's property. Jackson opens those steps only to subclasses of its factory.
	 */
	private static final class MemberAnnotations extends BeanDeserializerFactory {

		private final transient DeserializationContext context;

		MemberAnnotations(DeserializationContext context) {
			super(new DeserializerFactoryConfig());
			this.context = context;
		}

		JavaType refinedType(AnnotatedMember member) throws JsonMappingException {
			return resolveMemberAndTypeAnnotations(this.context, member, member.getType());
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

}
