package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Constructor;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedConstructor;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.jsontype.TypeResolverBuilder;
import com.fasterxml.jackson.databind.jsontype.impl.StdTypeResolverBuilder;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Lets a mapper read two kinds of type that a plain one cannot read at all: a class with
 * one constructor whose parameters have names, and a sealed type without annotations.
 * <p>
 * A new module changes nothing. {@link BoundType} tells it which classes turned out to be
 * unreadable, so no type that binds without it can bind differently with it.
 */
final class InferenceModule extends SimpleModule {

	private static final String TAG = "type";

	private final Set<Class<?>> adopted;

	public InferenceModule() {
		this(Set.of());
	}

	private InferenceModule(Set<Class<?>> adopted) {
		this.adopted = adopted;
	}

	/**
	 * Returns a module that also reads what it can of a shape's unreadable classes, or
	 * null where that is none.
	 */
	@Nullable InferenceModule adopting(Shape shape, DeserializationConfig config) {
		Set<Class<?>> more = new HashSet<>(this.adopted);
		shape.selfAndDescendants()
			.flatMap((inner) -> (inner instanceof Shape.Unbindable unbindable) ? unbindable.types().stream()
					: Stream.empty())
			.filter((type) -> isCandidate(type) && obstacle(type, config) == null)
			.forEach(more::add);
		return more.equals(this.adopted) ? null : new InferenceModule(more);
	}

	private static boolean isCandidate(Class<?> type) {
		if (!ClassUtil.isConcrete(type)) {
			return type.isSealed() && !type.isAnnotationPresent(JsonSubTypes.class) && !ClassUtil.isJDKClass(type);
		}
		return constructors(type).size() == 1 && !ClassUtil.isNonStaticInnerClass(type) && !ClassUtil.isJDKClass(type);
	}

	private static List<Constructor<?>> constructors(Class<?> type) {
		return Arrays.stream(type.getDeclaredConstructors()).filter((creator) -> !creator.isSynthetic()).toList();
	}

	/**
	 * Returns what keeps a class of either kind from being read, with the remedy.
	 */
	static @Nullable String obstacle(Class<?> type, DeserializationConfig config) {
		if (!isCandidate(type)) {
			return null;
		}
		if (ClassUtil.isConcrete(type)) {
			return Arrays.stream(constructors(type).get(0).getParameters()).allMatch(Parameter::isNamePresent) ? null
					: "has no creator: compile it with -parameters, make it a record, or add @JsonCreator";
		}
		Map<String, Class<?>> byName = new HashMap<>();
		for (Class<?> variant : variants(type)) {
			Class<?> namesake = byName.put(name(variant), variant);
			if (namesake != null) {
				return "has two variants named %s, %s and %s: rename one, or give it @JsonTypeName"
					.formatted(name(variant), namesake.getName(), variant.getName());
			}
			if (variant.isEnum() || !ClassUtil.isConcrete(variant)) {
				return "permits " + variant.getName() + ", which is an enum or is open to any subtype:"
						+ " make it a record or seal it, or add @JsonTypeInfo and @JsonSubTypes";
			}
			if (hasTagProperty(variant, config)) {
				return "tells its variants apart by \"type\", which is also a property of " + variant.getName()
						+ ": rename that, or add @JsonTypeInfo with another property, and @JsonSubTypes";
			}
		}
		return null;
	}

	private static boolean hasTagProperty(Class<?> variant, DeserializationConfig config) {
		List<BeanPropertyDefinition> properties = config.introspect(config.constructType(variant)).findProperties();
		// Jackson does not yet see a field that only a constructor of ours will fill.
		return properties.stream().anyMatch((property) -> property.getName().equals(TAG) && property.couldDeserialize())
				|| (Members.fields(variant).anyMatch((field) -> field.getName().equals(TAG))
						&& properties.stream().noneMatch((property) -> property.getInternalName().equals(TAG)));
	}

	private static List<Class<?>> variants(Class<?> type) {
		if (!type.isSealed() || type.isEnum()) {
			return List.of(type);
		}
		return Stream
			.<Class<?>>concat(ClassUtil.isConcrete(type) ? Stream.of(type) : Stream.empty(),
					Arrays.stream(type.getPermittedSubclasses()).flatMap((subtype) -> variants(subtype).stream()))
			.distinct()
			.toList();
	}

	private static String name(Class<?> variant) {
		JsonTypeName name = variant.getAnnotation(JsonTypeName.class);
		return (name != null && !name.value().isEmpty()) ? name.value() : variant.getSimpleName();
	}

	@Override
	public void setupModule(SetupContext context) {
		if (!this.adopted.isEmpty()) {
			context.appendAnnotationIntrospector(new ImpliedAnnotations());
		}
	}

	/**
	 * Answers as if the adopted classes had the annotations that they lack.
	 */
	private final class ImpliedAnnotations extends NopAnnotationIntrospector {

		@Override
		public JsonCreator.@Nullable Mode findCreatorAnnotation(MapperConfig<?> config, Annotated annotated) {
			return isAdoptedConstructor(annotated) ? JsonCreator.Mode.PROPERTIES : null;
		}

		@Override
		public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
			return (member instanceof AnnotatedParameter parameter && isAdoptedConstructor(parameter.getOwner()))
					? ((Constructor<?>) parameter.getMember()).getParameters()[parameter.getIndex()].getName() : null;
		}

		private boolean isAdoptedConstructor(Annotated annotated) {
			return annotated instanceof AnnotatedConstructor constructor
					&& InferenceModule.this.adopted.contains(constructor.getDeclaringClass())
					&& ClassUtil.isConcrete(constructor.getDeclaringClass());
		}

		@Override
		public @Nullable TypeResolverBuilder<?> findTypeResolver(MapperConfig<?> config, AnnotatedClass type,
				JavaType base) {
			return isAdoptedBase(type) ? new StdTypeResolverBuilder().init(JsonTypeInfo.Id.NAME, null)
				.inclusion(JsonTypeInfo.As.PROPERTY)
				.typeProperty(TAG) : null;
		}

		@Override
		public @Nullable List<NamedType> findSubtypes(Annotated annotated) {
			return isAdoptedBase(annotated) ? variants(annotated.getRawType()).stream()
				.map((variant) -> new NamedType(variant, name(variant)))
				.toList() : null;
		}

		private boolean isAdoptedBase(Annotated annotated) {
			return annotated instanceof AnnotatedClass && InferenceModule.this.adopted.contains(annotated.getRawType())
					&& !ClassUtil.isConcrete(annotated.getRawType());
		}

	}

}
