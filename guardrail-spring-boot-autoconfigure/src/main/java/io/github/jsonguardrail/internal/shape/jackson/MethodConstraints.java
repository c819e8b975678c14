package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.type.TypeFactory;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;

/**
 * The constraints, and any {@code @Verbatim}, that a service method puts on its answer.
 *
 * @param method the method
 * @param wrappers the futures, {@code Result}, {@code TypedStream}, {@code Checked} and
 * {@code Optional} around the answer, from the outside in
 * @param slot the answer, with the constraints
 * @param checked whether there are any constraints
 * @param errors the errors in the method's annotations, each with its remedy
 */
public record MethodConstraints(Method method, List<Class<?>> wrappers, Slot slot, boolean checked,
		List<String> errors) {

	private static final Set<String> WRAPPERS = Set.of("dev.langchain4j.service.Result",
			CompletableFuture.class.getName(), CompletionStage.class.getName(), TypedStream.class.getName(),
			Checked.class.getName(), Optional.class.getName());

	/**
	 * Reads a method's constraints.
	 * @param answer the type inside the method's wrappers
	 * @return null where the method says nothing about its answer
	 */
	public static @Nullable MethodConstraints of(Method method, BoundType answer) {
		List<Annotation> annotations = annotations(method);
		boolean constrained = Constraints.anyIn(annotations);
		ConstraintAudit outdated = new ConstraintAudit();
		outdated.checkJavax(name(method), annotations);
		if (!constrained && !Annotations.anyVerbatim(annotations) && outdated.errors().isEmpty()
				&& !(TypeUse.hasNullness(method) && answer.answer().content() != null)) {
			return null;
		}

		List<Class<?>> wrappers = new ArrayList<>();
		List<Annotation> declared = new ArrayList<>();
		List<Annotation> level = List.of(method.getAnnotations());
		AnnotatedType type = method.getAnnotatedReturnType();
		String obstacle = null;
		while (isWrapper(type)) {
			wrappers.add(raw(type));
			AnnotatedType content = Annotations.arguments(type).get(0);
			// A validator applies a constraint on a Result or a future to the value
			// directly inside it, but not through a second wrapper or an Optional.
			if (Constraints.anyIn(level) && (isWrapper(content) || raw(type) == Optional.class)) {
				obstacle = "they stand on a wrapper that hides the value. Put them on the innermost type, as in"
						+ " CompletableFuture<Result<@Size(min = 2) List<String>>>";
			}
			declared.addAll(level);
			level = List.of(content.getAnnotations());
			type = content;
		}
		declared.addAll(level);
		obstacle = (obstacle != null) ? obstacle : obstacle(method, raw(type), answer);
		TypeUse use = TypeUse.ofAnswer(method, new Site(declared, type, obstacle == null), wrappers.size());
		// Only an Optional can say that there is none, whatever the annotations say.
		Slot slot = new ShapeReader(answer.mapper()).read(answer.content(), use).withNullable(answer.isOptional());
		VerbatimAudit audit = new VerbatimAudit();
		audit.checkMember(name(method), use, slot);
		List<String> errors = new ArrayList<>(audit.errors());
		errors.addAll(outdated.errors());
		if (constrained && obstacle != null) {
			errors.add("the constraints on " + name(method) + " cannot be checked: " + obstacle);
		}
		return new MethodConstraints(method, List.copyOf(wrappers), slot, constrained, List.copyOf(errors));
	}

	private static @Nullable String obstacle(Method method, Class<?> content, BoundType answer) {
		if (!content.isPrimitive() && !content.isAssignableFrom(answer.type().getRawClass()) && !answer.isOptional()) {
			return "it returns " + content.getSimpleName() + ", not the checked value. Put them on the output type";
		}
		// A validator reads all the methods of an interface at once, and throws if any
		// has a constraint inside a type that it cannot open, such as Flux<@NotBlank
		// String>.
		return Arrays.stream(method.getDeclaringClass().getMethods())
			.filter((other) -> hidesConstraints(other.getAnnotatedReturnType()))
			.map((other) -> "a validator cannot look into the return type of " + name(other)
					+ ". Remove the constraints from its type arguments")
			.findFirst()
			.orElse(null);
	}

	private static boolean hidesConstraints(AnnotatedType type) {
		Class<?> raw = raw(type);
		if (isWrapper(type) || type instanceof AnnotatedArrayType || Iterable.class.isAssignableFrom(raw)
				|| Map.class.isAssignableFrom(raw)) {
			return Annotations.arguments(type).stream().anyMatch(MethodConstraints::hidesConstraints);
		}
		return Annotations.arguments(type)
			.stream()
			.flatMap((argument) -> Annotations.annotationsIn(argument).stream())
			.anyMatch(Constraints::isForValidator);
	}

	/**
	 * Returns whether a validator must look into a wrapper other than {@code Optional} to
	 * read the method's interface.
	 */
	public boolean needsExtractors() {
		return Arrays.stream(this.method.getDeclaringClass().getMethods())
			.anyMatch((other) -> isWrapper(other.getAnnotatedReturnType()) && other.getReturnType() != Optional.class
					&& annotations(other).stream().anyMatch(Constraints::isForValidator));
	}

	private static List<Annotation> annotations(Method method) {
		List<Annotation> ofType = Annotations.annotationsIn(method.getAnnotatedReturnType());
		return Stream.concat(Arrays.stream(method.getAnnotations()), ofType.stream()).toList();
	}

	private static boolean isWrapper(AnnotatedType type) {
		return type instanceof AnnotatedParameterizedType && WRAPPERS.contains(raw(type).getName());
	}

	private static Class<?> raw(AnnotatedType annotated) {
		return TypeFactory.rawClass(annotated.getType());
	}

	private static String name(Method method) {
		return method.getDeclaringClass().getName() + "." + method.getName() + "()";
	}

}
