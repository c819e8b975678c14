package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Collects the classes that binding and validation reflect on. A {@link Shape} has no
 * class for a builder, a delegate or a map's key, so this notes what Jackson is asked for
 * while the shape is read. Annotations name the rest: deserializers, converters and
 * constraint validators.
 */
public final class ReflectedClasses {

	private final Set<Class<?>> found = new LinkedHashSet<>();

	private final Set<Type> described = new HashSet<>();

	private final List<Module> modules;

	public ReflectedClasses(List<Module> modules) {
		Module recorder = new SimpleModule() {

			@Override
			public void setupModule(SetupContext context) {
				context.insertAnnotationIntrospector(new ClassRecorder());
			}

		};
		this.modules = Stream.concat(modules.stream(), Stream.of(recorder)).toList();
	}

	/**
	 * Adds all that a reply of a type is bound to and checked by.
	 */
	public void addBound(Type type) {
		if (this.described.add(type)) {
			BoundType.of(type, this.modules, StreamReadConstraints.DEFAULT_MAX_DEPTH);
		}
	}

	/**
	 * Adds a class, its supertypes, and what their annotations name. The JDK's classes
	 * are left out: Jackson reads those without reflection.
	 */
	public void add(Class<?> type) {
		if (type.isArray() || type.isPrimitive() || ClassUtil.isJDKClass(type) || !this.found.add(type)) {
			return;
		}
		ClassUtil.findRawSuperTypes(type, Object.class, false).forEach(this::add);
		annotationsOf(type).forEach(this::addNamedBy);
	}

	public Set<Class<?>> toSet() {
		return Collections.unmodifiableSet(this.found);
	}

	private static Stream<Annotation> annotationsOf(Class<?> type) {
		Stream<Annotation> ofFields = Arrays.stream(type.getDeclaredFields())
			.flatMap((field) -> Stream.concat(Stream.of(field.getAnnotations()),
					Annotations.annotationsIn(field.getAnnotatedType()).stream()));
		Stream<Annotation> ofExecutables = Stream
			.<Executable>concat(Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
			.flatMap(ReflectedClasses::annotationsOf);
		return Stream.of(Stream.of(type.getAnnotations()), ofFields, ofExecutables).flatMap(Function.identity());
	}

	private static Stream<Annotation> annotationsOf(Executable executable) {
		return Stream
			.of(Stream.of(executable.getAnnotations()),
					Annotations.annotationsIn(executable.getAnnotatedReturnType()).stream(),
					Stream.of(executable.getParameterAnnotations()).flatMap(Stream::of))
			.flatMap(Function.identity());
	}

	private void addNamedBy(Object value) {
		if (value instanceof Class<?> type) {
			add(type);
		}
		else if (value instanceof Object[] values) {
			Stream.of(values).forEach(this::addNamedBy);
		}
		else if (value instanceof JsonSubTypes.Type subtype) {
			// A shape does not look into every variant, such as one that delegates.
			addBound(subtype.value());
		}
		else if (value instanceof Annotation annotation && !ClassUtil.isJDKClass(annotation.annotationType())) {
			add(annotation.annotationType());
			Stream.of(annotation.annotationType().getDeclaredMethods())
				.filter((attribute) -> Modifier.isAbstract(attribute.getModifiers()) && takesPart(annotation))
				.forEach((attribute) -> addNamedBy(Annotations.attribute(annotation, attribute.getName())));
		}
	}

	/**
	 * Any other annotation may name a class that is of no use here, or is absent.
	 */
	private static boolean takesPart(Annotation annotation) {
		String name = annotation.annotationType().getName();
		return name.startsWith("com.fasterxml.jackson.") || name.startsWith("jakarta.validation.")
				|| Constraints.isForValidator(annotation);
	}

	/**
	 * Jackson asks this about each type before it chooses a deserializer, or a builder,
	 * for it.
	 */
	private final class ClassRecorder extends NopAnnotationIntrospector {

		@Override
		public @Nullable Object findDeserializer(Annotated annotated) {
			add(annotated.getRawType());
			return null;
		}

		@Override
		public @Nullable Object findKeyDeserializer(Annotated annotated) {
			return findDeserializer(annotated);
		}

	}

}
