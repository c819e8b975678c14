package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.ResolvedRecursiveType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.langchain4j.agent.tool.Tool;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.internal.shape.jackson.Annotations;

import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;

/**
 * Finds the classes of an application that can declare outputs, before any bean exists.
 */
final class AnnotatedTypeScanner {

	private static final String ANNOTATION = JsonGuardrail.class.getName();

	private AnnotatedTypeScanner() {
	}

	/**
	 * Returns what was found ahead of time, or else scans.
	 */
	static ScannedClasses find(ConfigurableListableBeanFactory beanFactory, Environment environment,
			ResourceLoader resourceLoader) {
		if (beanFactory.getSingleton(ScannedClasses.BEAN_NAME) instanceof ScannedClasses known) {
			return known;
		}
		List<Class<?>> beanInterfaces = beanInterfaces(beanFactory);
		Set<Class<?>> types = new LinkedHashSet<>();
		Set<Class<?>> services = new LinkedHashSet<>();
		beanInterfaces.stream().filter(AnnotatedTypeScanner::mayBeService).forEach(services::add);
		for (Class<?> type : scan(beanFactory, environment, resourceLoader)) {
			if (annotatesOnlyTools(type)) {
				continue;
			}
			boolean service = type.isInterface() && !isData(type)
					&& (hasServiceMethod(type) || beanInterfaces.stream().anyMatch(type::isAssignableFrom));
			if (!service && Arrays.stream(type.getDeclaredMethods()).anyMatch(AnnotatedTypeScanner::declaresOutput)) {
				throw new InvalidDeclarationException("@JsonGuardrail on a method of " + type.getName(),
						"that is not an AI service interface",
						"Move the annotation to the service's method, or to the output type.");
			}
			(service ? services : types).add(type);
		}
		return new ScannedClasses(List.copyOf(types), List.copyOf(services));
	}

	/**
	 * Returns the application's interfaces that beans are declared as, any of which may
	 * turn out to be an AI service.
	 */
	static List<Class<?>> beanInterfaces(ConfigurableListableBeanFactory beanFactory) {
		return Arrays.stream(beanFactory.getBeanDefinitionNames())
			.<Class<?>>map((name) -> beanFactory.getType(name, false))
			.filter((type) -> type != null && type.isInterface() && !BeanMethods.isOfALibrary(type) && !isData(type))
			.distinct()
			.toList();
	}

	/**
	 * Returns whether a service has the annotation: on itself, a parent, a method or a
	 * type that it returns. A typed stream counts too, since it needs an output.
	 */
	static boolean isAnnotated(Class<?> service) {
		return AnnotatedElementUtils.hasAnnotation(service, JsonGuardrail.class) || Arrays.stream(service.getMethods())
			.anyMatch((method) -> AnnotatedElementUtils.hasAnnotation(method, JsonGuardrail.class)
					|| isAnnotated(TypeFactory.defaultInstance().constructType(method.getGenericReturnType())));
	}

	private static boolean isAnnotated(JavaType type) {
		return MergedAnnotations.from(type.getRawClass()).isPresent(JsonGuardrail.class)
				|| type.hasRawClass(TypedStream.class) || type.hasRawClass(Checked.class)
				|| (type.isArrayType() ? isAnnotated(type.getContentType())
						: type.getBindings()
							.getTypeParameters()
							.stream()
							.filter((argument) -> !(argument instanceof ResolvedRecursiveType))
							.anyMatch(AnnotatedTypeScanner::isAnnotated));
	}

	/** On a tool, the annotation switches a check on, and declares no output. */
	private static boolean declaresOutput(Method method) {
		return method.isAnnotationPresent(JsonGuardrail.class)
				&& !AnnotatedElementUtils.hasAnnotation(method, Tool.class);
	}

	private static boolean annotatesOnlyTools(Class<?> type) {
		return !MergedAnnotations.from(type).isPresent(JsonGuardrail.class)
				&& Arrays.stream(type.getDeclaredMethods()).noneMatch(AnnotatedTypeScanner::declaresOutput);
	}

	/**
	 * An interface with tools is a tool bean behind a proxy, unless a model answers it.
	 */
	private static boolean mayBeService(Class<?> beanInterface) {
		try {
			return Annotations.has(beanInterface, "dev.langchain4j.")
					|| Arrays.stream(beanInterface.getMethods())
						.anyMatch((method) -> Annotations.has(method, "dev.langchain4j.service."))
					|| (isAnnotated(beanInterface) && Arrays.stream(beanInterface.getMethods())
						.noneMatch((method) -> method.isAnnotationPresent(Tool.class)));
		}
		catch (LinkageError | TypeNotPresentException ex) {
			// The interface mentions a class of an optional library that is absent.
			return false;
		}
	}

	private static boolean isData(Class<?> type) {
		return type.isSealed() || Annotations.has(type, "com.fasterxml.jackson.");
	}

	/**
	 * Returns whether an interface has a method that a model would answer. An output type
	 * that is an interface has only plain getters.
	 */
	private static boolean hasServiceMethod(Class<?> type) {
		return Arrays.stream(type.getMethods())
			.anyMatch((method) -> method.isAnnotationPresent(JsonGuardrail.class) || (Modifier
				.isAbstract(method.getModifiers())
					&& (method.getParameterCount() > 0 || Annotations.has(method, "dev.langchain4j.service."))));
	}

	private static List<Class<?>> scan(ConfigurableListableBeanFactory beanFactory, Environment environment,
			ResourceLoader resourceLoader) {
		if (!AutoConfigurationPackages.has(beanFactory)) {
			return List.of();
		}
		ClassPathScanningCandidateComponentProvider scanner = new ClassPathScanningCandidateComponentProvider(false,
				environment) {
			@Override
			protected boolean isCandidateComponent(AnnotatedBeanDefinition definition) {
				return !definition.getMetadata().isAnnotation();
			}
		};
		scanner.setResourceLoader(resourceLoader);
		scanner.addIncludeFilter((reader, readers) -> reader.getAnnotationMetadata().isAnnotated(ANNOTATION)
				|| reader.getAnnotationMetadata().hasAnnotatedMethods(ANNOTATION));
		return ScannedClasses.load(AutoConfigurationPackages.get(beanFactory)
			.stream()
			.flatMap((name) -> scanner.findCandidateComponents(name).stream())
			.map(BeanDefinition::getBeanClassName)
			.filter(Objects::nonNull)
			.distinct()
			.sorted()
			.toList(), beanFactory);
	}

}
