package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.ResolvedRecursiveType;
import dev.langchain4j.service.MemoryId;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.call.tool.BareFieldsModule;
import io.github.jsonguardrail.internal.call.tool.ToolChecks;
import io.github.jsonguardrail.internal.shape.jackson.ReflectedClasses;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.ClassUtils;

/**
 * Registers the reflection that an application's outputs, services and tools need. No
 * bean is created ahead of time, so what only a customizer adds to a mapper is not seen.
 */
record OutputHints(OutputRegistry registry,
		ConfigurableListableBeanFactory beanFactory) implements RuntimeHintsRegistrar {

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		ReflectedClasses classes = new ReflectedClasses(GuardrailBuilderFactory.standardModules(classLoader));
		this.registry.scanned().types().forEach(classes::add);
		this.registry.scanned().services().forEach(classes::add);
		for (Declaration output : this.registry.outputs()) {
			classes.addBound(output.type());
			// A property names these classes, so even the JDK's must be loadable by name.
			registerNames(hints, output.resolvedType());
			output.namedServices().forEach(classes::add);
			output.schema()
				.map(SchemaFile::resource)
				.filter(ClassPathResource.class::isInstance)
				.ifPresent(hints.resources()::registerResource);
		}
		this.registry.exampleFiles()
			.filter((file) -> file instanceof ClassPathResource && file.exists())
			.forEach(hints.resources()::registerResource);
		for (String name : this.beanFactory.getBeanNamesForType(JsonExtractorOutputGuardrail.class, true, false)) {
			Optional.ofNullable(this.beanFactory.getType(name, false)).ifPresent(classes::add);
		}
		if (LangChain4jVersions.hasAiServices(classLoader)) {
			services().forEach((service) -> registerService(hints, service, classes));
			// The arguments of a tool are filled through private fields too.
			ReflectedClasses ofTools = new ReflectedClasses(
					BareFieldsModule.addTo(GuardrailBuilderFactory.standardModules(classLoader)));
			registerTools(ofTools);
			services().flatMap(OutputHints::memoryIdTypesOf).forEach(ofTools::addBound);
			ofTools.toSet().forEach((type) -> LibraryHints.registerMembers(hints, type));
		}
		classes.toSet().forEach((type) -> LibraryHints.registerMembers(hints, type));
	}

	/**
	 * Adds the tools of all beans, whether or not they are checked, since the property
	 * that decides that may be set after the build.
	 */
	private void registerTools(ReflectedClasses classes) {
		for (String name : this.beanFactory.getBeanDefinitionNames()) {
			Class<?> type = ClassUtils
				.getUserClass(Objects.requireNonNullElse(this.beanFactory.getType(name, false), Object.class));
			for (Method tool : BeanMethods.of(type).filter(BeanMethods::isTool).toList()) {
				classes.add(type);
				IntStream.range(0, tool.getParameterCount())
					.filter((index) -> !ToolChecks.isInjected(tool.getParameters()[index]))
					.forEach((index) -> classes
						.addBound(GenericTypeResolver.resolveType(tool.getGenericParameterTypes()[index], type)));
			}
		}
	}

	/** A held tool call is stored with its memory id as JSON. */
	private static Stream<Type> memoryIdTypesOf(Class<?> service) {
		return methodsOf(service).stream()
			.flatMap((method) -> Stream.of(method.method().getParameters()))
			.filter((parameter) -> parameter.isAnnotationPresent(MemoryId.class))
			.map((parameter) -> GenericTypeResolver.resolveType(parameter.getParameterizedType(), service));
	}

	private static void registerNames(RuntimeHints hints, JavaType type) {
		hints.reflection().registerType(type.getRawClass());
		Stream.concat(Stream.ofNullable(type.getContentType()), type.getBindings().getTypeParameters().stream())
			.filter((inner) -> !(inner instanceof ResolvedRecursiveType))
			.forEach((inner) -> registerNames(hints, inner));
	}

	private Stream<Class<?>> services() {
		return Stream
			.of(this.registry.scanned().services().stream(),
					AnnotatedTypeScanner.beanInterfaces(this.beanFactory).stream(),
					this.registry.outputs().stream().flatMap(Declaration::namedServices))
			.flatMap(Function.identity())
			.distinct();
	}

	/**
	 * A method can return an output with type arguments that its declaration lacks, and
	 * its constraints are checked on a proxy of the interface that declares it.
	 */
	private void registerService(RuntimeHints hints, Class<?> service, ReflectedClasses classes) {
		for (ServiceMethod method : methodsOf(service)) {
			if ((method.returnsValue()
					&& (ImpliedOutputs.areAnnotated(method.method()) || this.registry.hasRule(method.content())))
					|| this.registry.outputs()
						.stream()
						.anyMatch((output) -> method.levelsAround(output.resolvedType()) >= 0)) {
				classes.add(service);
				classes.addBound(method.content());
				hints.proxies()
					.registerJdkProxy(LibraryHints.reference(service))
					.registerJdkProxy(LibraryHints.reference(method.method().getDeclaringClass()));
			}
		}
	}

	private static List<ServiceMethod> methodsOf(Class<?> service) {
		try {
			return ServiceMethod.allOf(service);
		}
		catch (LinkageError | TypeNotPresentException ex) {
			// The interface mentions a class of an optional library that is absent.
			return List.of();
		}
	}

}
