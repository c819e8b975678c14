package io.github.jsonguardrail.internal.spring;

import java.util.List;

import javax.lang.model.element.Modifier;

import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.javapoet.CodeBlock;

/**
 * Keeps what was scanned for the application's later starts, and registers its hints. The
 * outputs themselves are not generated: {@link OutputRegistry} defines them at each
 * start.
 */
final class OutputAotProcessor implements BeanFactoryInitializationAotProcessor {

	@Override
	public @Nullable BeanFactoryInitializationAotContribution processAheadOfTime(
			ConfigurableListableBeanFactory beanFactory) {
		// The bean is looked for by name, since loading its class needs libraries that
		// may be absent.
		if (!beanFactory.containsLocalBean("jsonGuardrailRegistry")) {
			return null;
		}
		OutputRegistry registry = beanFactory.getBean(OutputRegistry.class);
		return (generation, code) -> {
			code.addInitializer(code.getMethods()
				.add("registerGuardrailClasses",
						(method) -> method.addJavadoc("Register the classes that declare outputs.")
							.addModifiers(Modifier.PRIVATE, Modifier.STATIC)
							.addParameter(DefaultListableBeanFactory.class, "beanFactory")
							.addStatement("$T.register(beanFactory, $L, $L)", ScannedClasses.class,
									names(registry.scanned().types()), names(registry.scanned().services())))
				.toMethodReference());
			new LibraryHints().registerHints(generation.getRuntimeHints(), beanFactory.getBeanClassLoader());
			new OutputHints(registry, beanFactory).registerHints(generation.getRuntimeHints(),
					beanFactory.getBeanClassLoader());
		};
	}

	private static CodeBlock names(List<Class<?>> classes) {
		return CodeBlock.of("$T.of($L)", List.class,
				classes.stream().map((type) -> CodeBlock.of("$S", type.getName())).collect(CodeBlock.joining(",$W")));
	}

}
