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
 * Finds the constraints of a type that no validator would check.
 */
final class ConstraintAudit {

	private final Set<String> errors = new LinkedHashSet<>();

	/** Returns a sentence for each, with its remedy. */
	List<String> errors() {
		return List.copyOf(this.errors);
	}

	void checkClass(Class<?> type) {
		Members.ownHierarchy(type).forEach((level) -> {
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
	 * names it. A search for the name is enough to tell, and needs no class-file reader:
	 * Spring has one, but the builder runs without Spring.
	 */
	private void checkClassFile(Class<?> type) {
		if (Constraints.API_PRESENT) {
			return;
		}
		try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
			if (file != null && new String(file.readAllBytes(), StandardCharsets.ISO_8859_1)
				.contains(Constraints.DESCRIPTOR_PREFIX)) {
				this.errors.add(type.getName()
						+ " has constraints, but Jakarta Validation is not on the class path: add spring-boot-starter-validation");
			}
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	void checkMember(String member, TypeUse use) {

		checkJavax(member, use.everyAnnotation());
		if (Constraints.anyIn(unseenByValidator(use))) {
			misplacedConstraint(member);
		}
	}

	/** Returns a member's annotations that stand only where a validator does not look. */
	static Set<Annotation> unseenByValidator(TypeUse use) {
		Set<Annotation> unseen = new HashSet<>(use.everyAnnotation());
		unseen.removeAll(use.everyAnnotation(Site::checked));
		return unseen;
	}

	void misplacedConstraint(String member) {
		this.errors.add(member
				+ " has a constraint on a method or a parameter where it cannot be checked: put it on the field (in Kotlin, with @field:)");
	}

	/**
	 * Looks at an object that is passed to a creator, a converter or a setter. A
	 * validator sees only the bound value, so the object's constraints are checked only
	 * if a field of that value keeps the object.
	 * @param owner the class that is made from the object
	 */
	void checkKept(String place, JavaType owner, Slot given) {
		given.selfAndContents().forEach((slot) -> {
			Class<?> type = (slot.shape() instanceof Struct struct) ? struct.type() : null;
			if (type != null && Constraints.API_PRESENT && Constraints.occurIn(Slot.of(slot.shape()))
					&& ReachableTypes.from(List.of(owner))
						.stream()
						.noneMatch((kept) -> kept.isTypeOrSuperTypeOf(type))) {
				this.errors.add(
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
			// A class that is compiled for both APIs has each standard constraint twice.
			boolean hasTwin = type.getName().startsWith("javax.")
					&& Annotations.include(annotations, type.getName().replace("javax.", "jakarta."));
			if (isOld && !hasTwin) {
				this.errors.add("%s has @%s of javax.validation, which is not checked: use jakarta.validation"
					.formatted(place, type.getSimpleName()));
			}
		}
	}

}
