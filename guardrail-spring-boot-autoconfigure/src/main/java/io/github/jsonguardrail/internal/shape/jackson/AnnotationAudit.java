package io.github.jsonguardrail.internal.shape.jackson;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Finds the constraints, and what is Jackson 3's, that would have no effect on a type.
 */
final class AnnotationAudit {

	private static final String JACKSON_3 = "tools.jackson.databind";

	private static final String JACKSON_2 = "com.fasterxml.jackson.databind";

	/** Jackson 3's annotations that change how a value is read. */
	private static final Set<String> FOR_READING = Set.of("JsonNaming", "JsonDeserialize", "JsonPOJOBuilder",
			"JsonTypeIdResolver", "JsonTypeResolver", "JsonValueInstantiator", "EnumNaming");

	private final Set<String> constraints = new LinkedHashSet<>();

	private final Set<String> jackson3 = new LinkedHashSet<>();

	IgnoredAnnotations result() {
		return new IgnoredAnnotations(List.copyOf(this.constraints), List.copyOf(this.jackson3));
	}

	void checkClass(Class<?> type) {
		if (type.getName().startsWith(JACKSON_3)) {
			return;
		}
		Members.hierarchy(type).filter(ReachableTypes::isApplications).forEach((level) -> {
			checkJackson(level.getName(), List.of(level.getAnnotations()));
			checkJavax(level.getName(), List.of(level.getAnnotations()));
			for (Method method : level.getDeclaredMethods()) {
				if (method.getParameterCount() == 0 && Members.field(level, method.getName()) == null) {
					checkJavax(level.getName() + "." + method.getName(), List.of(method.getAnnotations()));
				}
			}
			checkClassFile(level);
		});
	}

	/**
	 * Reflection leaves out an annotation whose class is absent, but the class file still
	 * names it.
	 */
	private void checkClassFile(Class<?> type) {
		if (Constraints.API_PRESENT) {
			return;
		}
		try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
			if (file != null && new String(file.readAllBytes(), StandardCharsets.ISO_8859_1)
				.contains("Ljakarta/validation/constraints/")) {
				this.constraints.add(type.getName()
						+ " has constraints, but Jakarta Validation is not on the class path: add spring-boot-starter-validation");
			}
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/** Looks at a value's class, which may be Jackson 3's {@code JsonNode}. */
	void checkValue(String place, Class<?> type) {
		if (type.getName().startsWith(JACKSON_3)) {
			this.jackson3.add("%s is Jackson 3's %s, but replies are bound by Jackson 2: use %s".formatted(place,
					type.getSimpleName(), type.getName().replace(JACKSON_3, JACKSON_2)));
		}
	}

	void checkMember(String member, TypeUse use) {
		checkJackson(member, use.annotations());
		checkJavax(member, use.everyAnnotation());
		if (Constraints.anyIn(unseenByValidator(use))) {
			misplacedConstraint(member);
		}
	}

	/** Returns a member's annotations that stand only where a validator does not look. */
	static Set<Annotation> unseenByValidator(TypeUse use) {
		Set<Annotation> unseen = new HashSet<>(use.everyAnnotation());
		unseen.removeAll(use.everyAnnotation(TypeUse.Site::checked));
		return unseen;
	}

	void misplacedConstraint(String member) {
		this.constraints.add(member
				+ " has a constraint on a method or a parameter where it cannot be checked: put it on the field (in Kotlin, with @field:)");
	}

	/**
	 * Looks at an object that code of the developer's is given. A validator sees only the
	 * bound value, so the object's constraints are checked only if that value keeps it.
	 * @param owner the class that is made from the object
	 */
	void checkKept(String place, JavaType owner, Slot given) {
		given.selfAndContents().forEach((slot) -> {
			Class<?> type = (slot.shape() instanceof Struct struct) ? struct.type() : null;
			if (type != null && Constraints.API_PRESENT && Constraints.occurIn(Slot.of(slot.shape()))
					&& ReachableTypes.from(List.of(owner))
						.stream()
						.noneMatch((kept) -> kept.isTypeOrSuperTypeOf(type))) {
				this.constraints.add(
						"%s is made from a %s, whose constraints cannot be checked since no field keeps it: put them on the fields of %s"
							.formatted(place, type.getName(), owner.getRawClass().getSimpleName()));
			}
		});
	}

	void checkJavax(String place, Collection<Annotation> annotations) {
		for (Annotation annotation : annotations) {
			Class<?> type = annotation.annotationType();
			boolean isOld = type.getName().startsWith("javax.validation.constraints.")
					|| (Annotations.has(type, "javax.validation.Constraint")
							&& !Constraints.anyIn(List.of(annotation)));
			if (isOld && !has(annotations, type.getName().replace("javax.", "jakarta."), annotation)) {
				this.constraints.add("%s has @%s of javax.validation, which is not checked: use jakarta.validation"
					.formatted(place, type.getSimpleName()));
			}
		}
	}

	private void checkJackson(String place, Collection<Annotation> annotations) {
		for (Annotation annotation : annotations) {
			Class<?> type = annotation.annotationType();
			String twin = type.getName().replace(JACKSON_3, JACKSON_2);
			if (type.getName().startsWith(JACKSON_3) && FOR_READING.contains(type.getSimpleName())
					&& !has(annotations, twin, annotation)) {
				this.jackson3.add("%s has Jackson 3's @%s, but replies are bound by Jackson 2: add %s beside it"
					.formatted(place, type.getSimpleName(), twin));
			}
		}
	}

	private static boolean has(Collection<Annotation> annotations, String twin, Annotation besides) {
		return annotations.stream()
			.anyMatch((other) -> !other.equals(besides) && other.annotationType().getName().equals(twin));
	}

}
