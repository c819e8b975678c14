package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;

/**
 * Collects an application's outputs from its properties and annotations. A service whose
 * annotations could not be seen beforehand adds its outputs when it is attached. Not
 * thread-safe.
 */
record DeclarationReader(Declarations declarations, Environment environment, ResourceLoader resourceLoader) {

	/**
	 * Reads the properties, and the annotations that can be found before any bean exists.
	 * @return the classes that were searched for annotations
	 */
	ScannedClasses readApplication(ConfigurableListableBeanFactory beanFactory) {
		ClassLoader classLoader = this.resourceLoader.getClassLoader();
		PropertySections.bind(this.environment, this.declarations);
		ScannedClasses found = AnnotatedTypeScanner.find(beanFactory, this.environment, this.resourceLoader);
		List<Class<?>> withChecks = Stream
			.concat(found.services().stream(), AnnotatedTypeScanner.beanInterfaces(beanFactory).stream())
			.distinct()
			.filter(DeclarationReader::hasAnnotatedChecks)
			.toList();
		if (this.declarations.all().isEmpty() && withChecks.isEmpty() && found.types().isEmpty()
				&& !this.declarations.tools().isEnabled()
				&& found.services().stream().noneMatch(AnnotatedTypeScanner::isAnnotated)) {
			return found;
		}
		// The version is checked before any class of LangChain4j's is loaded. An
		// application that declares nothing has returned by now, and may have any
		// version.
		LangChain4jVersions.check(classLoader);
		AnnotationReader annotations = new AnnotationReader(this.declarations);
		for (Declaration output : this.declarations.all()) {
			output.setting("type").ifPresent((type) -> {
				output.addType(TypeParser.parse(type, classLoader), true, type.source());
				annotations.readType(output.type());
			});
		}
		found.types().forEach(annotations::readType);
		Map<Class<?>, Map<Method, Declaration>> services = new LinkedHashMap<>();
		if (LangChain4jVersions.hasAiServices(classLoader)) {
			found.services().forEach((service) -> services.put(service, annotations.readService(service)));
			ImpliedOutputs implied = new ImpliedOutputs(this.declarations);
			for (Class<?> type : withChecks) {
				if (found.services().contains(type)) {
					implied.readService(type, (returned) -> false);
				}
				else {
					implied.readPossibleService(type);
				}
			}
		}
		for (Declaration output : this.declarations.all()) {
			output.freeze(this.resourceLoader);
			output.methods().forEach((name) -> services.putIfAbsent(name.service(), Map.of()));
		}
		// A service may be lazy, and its conflicts must not wait for its first use.
		services.forEach((service, annotated) -> new OutputResolver(service, this.declarations, annotated).claims());
		return found;
	}

	private static boolean hasAnnotatedChecks(Class<?> type) {
		try {
			return Stream.of(type.getMethods()).anyMatch(ImpliedOutputs::areAnnotated);
		}
		catch (LinkageError | TypeNotPresentException ex) {
			// The interface leads to a class of an optional library that is absent.
			return false;
		}
	}

	/**
	 * Returns the methods of a service that are to be guarded, each with its output.
	 * @param hasRule whether a rule reaches a value of a type
	 */
	List<OutputResolver.Claim> readService(Class<?> service, Predicate<Type> hasRule) {
		ServiceErrors.checkGuardrailClasses(service);
		if (this.declarations.all().isEmpty()) {
			if (!AnnotatedTypeScanner.isAnnotated(service) && !hasAnnotatedChecks(service)
					&& Stream.of(service.getMethods()).map(Method::getGenericReturnType).noneMatch(hasRule)) {
				return List.of();
			}
			LangChain4jVersions.check(this.resourceLoader.getClassLoader());
		}
		Map<Method, Declaration> annotated = new AnnotationReader(this.declarations).readService(service);
		new ImpliedOutputs(this.declarations).readService(service, hasRule);
		this.declarations.all().forEach((output) -> output.freeze(this.resourceLoader));
		List<OutputResolver.Claim> claims = new OutputResolver(service, this.declarations, annotated).claims();
		ServiceErrors.checkReturnTypes(service, this.declarations, claims);
		return claims;
	}

}
