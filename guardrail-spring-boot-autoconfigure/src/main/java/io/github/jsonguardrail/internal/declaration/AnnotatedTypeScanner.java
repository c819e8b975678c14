package io.github.jsonguardrail.internal.declaration;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.ResolvedRecursiveType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;

import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.ClassUtils;

/**
 * The classes of an application that can declare outputs, found before any bean exists.
 *
 * @param types the annotated output types
 * @param services the interfaces that are, by their annotations, AI services
 */
record AnnotatedTypeScanner(Set<Class<?>> types, Set<Class<?>> services) {

	private static final String ANNOTATION = JsonGuardrail.class.getName();

	static AnnotatedTypeScanner find(ConfigurableListableBeanFactory beanFactory, Environment environment,
			ResourceLoader resourceLoader) {
		AnnotatedTypeScanner found = new AnnotatedTypeScanner(new LinkedHashSet<>(), new LinkedHashSet<>());
		Set<Class<?>> beanInterfaces = new LinkedHashSet<>();
		for (String name : beanFactory.getBeanDefinitionNames()) {
			Class<?> type = beanFactory.getType(name, false);
			if (type != null && type.isInterface()
					&& !type.getName().matches("(java|jakarta|org\\.springframework|dev\\.langchain4j)\\..*")
					&& !isData(type)) {
				beanInterfaces.add(type);
			}
		}
		beanInterfaces.stream().filter(AnnotatedTypeScanner::mayMatter).forEach(found.services::add);
		for (Class<?> type : scan(beanFactory, environment, resourceLoader)) {
			boolean service = type.isInterface() && !isData(type)
					&& (isAsked(type) || beanInterfaces.stream().anyMatch(type::isAssignableFrom));
			if (!service && Arrays.stream(type.getDeclaredMethods())
				.anyMatch((method) -> method.isAnnotationPresent(JsonGuardrail.class))) {
				throw new InvalidDeclarationException("@JsonGuardrail on a method of " + type.getName(),
						"that is not an AI service interface",
						"Move the annotation to the service's method, or to the output type.");
			}
			(service ? found.services : found.types).add(type);
		}
		return found;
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
				|| type.hasRawClass(TypedStream.class)
				|| (type.isArrayType() ? isAnnotated(type.getContentType())
						: type.getBindings()
							.getTypeParameters()
							.stream()
							.filter((argument) -> !(argument instanceof ResolvedRecursiveType))
							.anyMatch(AnnotatedTypeScanner::isAnnotated));
	}

	private static boolean mayMatter(Class<?> beanInterface) {
		try {
			return isAnnotated(beanInterface) || has(beanInterface, "dev.langchain4j.")
					|| Arrays.stream(beanInterface.getMethods())
						.anyMatch((method) -> has(method, "dev.langchain4j.service."));
		}
		catch (LinkageError | TypeNotPresentException ex) {
			// Some library's interface that mentions an optional class.
			return false;
		}
	}

	private static boolean isData(Class<?> type) {
		return type.isSealed() || has(type, "com.fasterxml.jackson.");
	}

	/**
	 * Tells a service from an output type that is an interface, whose methods are plain
	 * getters.
	 */
	private static boolean isAsked(Class<?> type) {
		return Arrays.stream(type.getMethods())
			.anyMatch((method) -> method.isAnnotationPresent(JsonGuardrail.class)
					|| (Modifier.isAbstract(method.getModifiers())
							&& (method.getParameterCount() > 0 || has(method, "dev.langchain4j.service."))));
	}

	private static boolean has(AnnotatedElement element, String annotationPackage) {
		return Arrays.stream(element.getAnnotations())
			.anyMatch((annotation) -> annotation.annotationType().getName().startsWith(annotationPackage));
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
		return AutoConfigurationPackages.get(beanFactory)
			.stream()
			.flatMap((name) -> scanner.findCandidateComponents(name).stream())
			.map(BeanDefinition::getBeanClassName)
			.filter(Objects::nonNull)
			.distinct()
			.sorted()
			.<Class<?>>map((name) -> ClassUtils.resolveClassName(name, beanFactory.getBeanClassLoader()))
			.toList();
	}

}
