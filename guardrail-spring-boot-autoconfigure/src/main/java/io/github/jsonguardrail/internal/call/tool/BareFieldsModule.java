package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.introspect.VisibilityChecker;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.ClassUtil;

/**
 * Lets an argument's class be filled through its private fields, as LangChain4j fills it.
 * A class's own {@code @JsonAutoDetect} still decides.
 */
public final class BareFieldsModule extends SimpleModule {

	/** Returns the modules that bind a tool's arguments, given those of an answer. */
	public static List<Module> addTo(List<Module> modules) {
		return Stream.concat(modules.stream(), Stream.of(new BareFieldsModule())).toList();
	}

	@Override
	public void setupModule(SetupContext context) {
		context.appendAnnotationIntrospector(new NopAnnotationIntrospector() {

			@Override
			public VisibilityChecker<?> findAutoDetectVisibility(AnnotatedClass type, VisibilityChecker<?> checker) {
				return isFilledByFields(type) ? checker.withFieldVisibility(JsonAutoDetect.Visibility.ANY) : checker;
			}

		});
	}

	/** A class with no plain constructor has said by its creator what it is made from. */
	private static boolean isFilledByFields(AnnotatedClass type) {
		return type.getDefaultConstructor() != null && !ClassUtil.isJDKClass(type.getRawType())
				&& Stream.of(type.getRawType().getAnnotations())
					.noneMatch((annotation) -> annotation.annotationType().getName().equals("kotlin.Metadata"));
	}

}
