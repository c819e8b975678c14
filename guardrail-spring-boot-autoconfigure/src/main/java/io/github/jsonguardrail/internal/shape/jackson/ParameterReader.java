package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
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
import com.fasterxml.jackson.databind.deser.impl.TypeWrappedDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.AnnotationMap;
import com.fasterxml.jackson.databind.introspect.TypeResolutionContext;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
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
		this.declarations = Stream.concat(Stream.of(method), Members.overriddenBy(method, owner)).toList();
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
				TypeUse use = use(index);
				struct.add(new Property(name, List.of(), parameters[index].getName(),
						slot(name, index, use, deserializers), false,
						Annotations.description(use.annotations()).orElse(""), null));
			}
		}
		return struct;
	}

	private TypeUse use(int index) {
		List<Site> sites = this.declarations.stream()
			.map((declaration) -> declaration.getParameters()[index])
			.map((parameter) -> new Site(List.of(parameter.getAnnotations()), parameter.getAnnotatedType(), true,
					NullMarking.covers(this.method)))
			.toList();
		boolean isKotlin = this.shapes.readsKotlin(this.method.getDeclaringClass());
		// An argument is validated as an answer is, with or without @Valid.
		return new TypeUse(sites, isKotlin ? KotlinTypes.ofParameter(this.method, index) : null,
				TypeUse.Relation.ANSWER, false);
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
			JavaType type = jackson.refinedType(parameter, parameter.getType());
			BeanProperty property = new BeanProperty.Std(PropertyName.construct(name), type, null, parameter,
					PropertyMetadata.STD_OPTIONAL);
			JsonDeserializer<?> deserializer = jackson.deserializer(property);
			TypeDeserializer typeIds = type.getTypeHandler();
			deserializers.put(name, (typeIds != null)
					? new TypeWrappedDeserializer(typeIds.forProperty(property), deserializer) : deserializer);
			return this.shapes.member(member, type, deserializer, property, use);
		}
		catch (JsonMappingException ex) {
			return Slot.of(new Shape.Unbindable(ex.getOriginalMessage()));
		}
		catch (IllegalStateException ex) {
			return Slot
				.of(new Shape.Unbindable("Jackson rejects the annotations in " + member + ": " + ex.getMessage()));
		}
	}

}
