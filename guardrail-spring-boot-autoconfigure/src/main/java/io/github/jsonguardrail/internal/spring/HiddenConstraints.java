package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;

import io.github.jsonguardrail.internal.shape.jackson.Constraints;
import org.jspecify.annotations.Nullable;

import org.springframework.asm.AnnotationVisitor;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;
import org.springframework.asm.TypePath;
import org.springframework.asm.TypeReference;
import org.springframework.util.ClassUtils;

/**
 * Finds the constraints on a service method's result where Jakarta Validation is not on
 * the class path. Reflection leaves out an annotation whose class is absent, so this
 * reads the class file.
 */
final class HiddenConstraints extends ClassVisitor {

	private final Method method;

	private boolean found;

	private HiddenConstraints(Method method) {
		super(SpringAsmInfo.ASM_VERSION);
		this.method = method;
	}

	/**
	 * Stops the start-up where a method's result has a constraint that reflection hides.
	 * @throws InvalidDeclarationException if it has one
	 */
	static void requireNoneOn(Method method) {
		if (!Constraints.API_PRESENT && occurOn(method)) {
			throw new InvalidDeclarationException(method.getDeclaringClass().getName() + "." + method.getName() + "()",
					"its result has constraints, but Jakarta Validation is not on the class path",
					"Add spring-boot-starter-validation.");
		}
	}

	private static boolean occurOn(Method method) {
		Class<?> owner = method.getDeclaringClass();
		HiddenConstraints visitor = new HiddenConstraints(method);
		try (InputStream file = owner.getResourceAsStream(ClassUtils.getClassFileName(owner))) {
			if (file != null) {
				new ClassReader(file).accept(visitor, ClassReader.SKIP_CODE);
			}
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
		return visitor.found;
	}

	@Override
	public @Nullable MethodVisitor visitMethod(int access, String name, String descriptor, @Nullable String signature,
			String @Nullable [] exceptions) {
		return (name.equals(this.method.getName()) && descriptor.equals(Type.getMethodDescriptor(this.method)))
				? new ResultVisitor() : null;
	}

	/**
	 * Looks at the return type alone. A parameter's constraints are not about the answer.
	 */
	private final class ResultVisitor extends MethodVisitor {

		ResultVisitor() {
			super(SpringAsmInfo.ASM_VERSION);
		}

		@Override
		public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
			HiddenConstraints.this.found |= descriptor.startsWith(Constraints.DESCRIPTOR_PREFIX);
			return null;
		}

		@Override
		public @Nullable AnnotationVisitor visitTypeAnnotation(int place, @Nullable TypePath path, String descriptor,
				boolean visible) {
			return (new TypeReference(place).getSort() == TypeReference.METHOD_RETURN)
					? visitAnnotation(descriptor, visible) : null;
		}

	}

}
