package io.github.jsonguardrail.internal.spring;

import java.util.List;

import org.jspecify.annotations.Nullable;

import org.springframework.aot.generate.GenerationContext;
import org.springframework.aot.generate.MethodReference;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.TypeReference;
import org.springframework.beans.factory.aot.BeanRegistrationAotContribution;
import org.springframework.beans.factory.aot.BeanRegistrationAotProcessor;
import org.springframework.beans.factory.aot.BeanRegistrationCode;
import org.springframework.beans.factory.aot.BeanRegistrationCodeFragments;
import org.springframework.beans.factory.aot.BeanRegistrationCodeFragmentsDecorator;
import org.springframework.beans.factory.config.ConstructorArgumentValues.ValueHolder;
import org.springframework.beans.factory.support.RegisteredBean;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.ResolvableType;
import org.springframework.javapoet.ClassName;
import org.springframework.javapoet.CodeBlock;

/**
 * Generates the bean definition of an {@code @AiService} so that the service can be
 * injected by its type.
 * <p>
 * LangChain4j makes each service with a {@code FactoryBean<Object>}. Spring usually
 * generates an instance supplier, and then takes that {@code Object} for the bean's type.
 * Without a supplier it asks the factory for the type, as it does without AOT.
 */
final class AiServiceAotProcessor implements BeanRegistrationAotProcessor {

	private static final String FACTORY_CLASS = "dev.langchain4j.service.spring.AiServiceFactory";

	@Override
	public @Nullable BeanRegistrationAotContribution processAheadOfTime(RegisteredBean bean) {
		if (!bean.getBeanClass().getName().equals(FACTORY_CLASS)) {
			return null;
		}
		ValueHolder argument = bean.getMergedBeanDefinition()
			.getConstructorArgumentValues()
			.getArgumentValue(0, Class.class);
		if (argument == null || !(argument.getValue() instanceof Class<?> service)) {
			return null;
		}
		return BeanRegistrationAotContribution.withCustomCodeFragments((usual) -> new DefinitionCode(usual, service));
	}

	/**
	 * The usual code for a definition, without an instance supplier. It goes in the
	 * service's package and names the factory in a string, so neither has to be public.
	 */
	private static final class DefinitionCode extends BeanRegistrationCodeFragmentsDecorator {

		private static final CodeBlock NOTHING = CodeBlock.builder().build();

		private final Class<?> service;

		DefinitionCode(BeanRegistrationCodeFragments usual, Class<?> service) {
			super(usual);
			this.service = service;
		}

		@Override
		public ClassName getTarget(RegisteredBean bean) {
			return ClassName.get(this.service);
		}

		@Override
		public CodeBlock generateNewBeanDefinitionCode(GenerationContext generation, ResolvableType beanType,
				BeanRegistrationCode code) {
			generation.getRuntimeHints()
				.reflection()
				.registerType(TypeReference.of(FACTORY_CLASS), MemberCategory.INVOKE_DECLARED_CONSTRUCTORS);
			return CodeBlock.builder()
				.addStatement("$1T $2L = new $1T($3S)", RootBeanDefinition.class, BEAN_DEFINITION_VARIABLE,
						FACTORY_CLASS)
				.build();
		}

		@Override
		public CodeBlock generateInstanceSupplierCode(GenerationContext generation, BeanRegistrationCode code,
				boolean allowDirectSupplierShortcut) {
			return NOTHING;
		}

		@Override
		public CodeBlock generateSetBeanInstanceSupplierCode(GenerationContext generation, BeanRegistrationCode code,
				CodeBlock instanceSupplier, List<MethodReference> postProcessors) {
			return NOTHING;
		}

	}

}
