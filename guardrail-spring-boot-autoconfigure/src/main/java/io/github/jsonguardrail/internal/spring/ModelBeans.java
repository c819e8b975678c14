package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.stream.Stream;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import io.github.jsonguardrail.internal.guard.RetryModels;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;

/**
 * Finds the beans that {@code retry.model} names.
 */
final class ModelBeans {

	private ModelBeans() {
	}

	static RetryModels resolve(ConfiguredValue names, ListableBeanFactory beanFactory) {
		List<Object> beans = names.entries().stream().map((name) -> bean(name, names, beanFactory)).toList();
		return new RetryModels(only(ChatModel.class, beans, names), only(StreamingChatModel.class, beans, names));
	}

	private static Object bean(String name, ConfiguredValue names, ListableBeanFactory beanFactory) {
		Object bean = beanFactory.containsBean(name) ? beanFactory.getBean(name) : null;
		if (bean instanceof ChatModel || bean instanceof StreamingChatModel) {
			return bean;
		}
		List<String> models = Stream.of(ChatModel.class, StreamingChatModel.class)
			.flatMap((kind) -> Stream
				.of(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beanFactory, kind, true, false)))
			.distinct()
			.toList();
		throw new InvalidDeclarationException(names.source(),
				(bean == null) ? "there is no bean named '" + name + "'"
						: "the bean '" + name + "' is a " + bean.getClass().getName(),
				"Name a ChatModel or StreamingChatModel bean: " + models + ".");
	}

	private static <M> @Nullable M only(Class<M> kind, List<Object> beans, ConfiguredValue names) {
		List<M> models = beans.stream().filter(kind::isInstance).map(kind::cast).distinct().toList();
		if (models.size() > 1) {
			throw new InvalidDeclarationException(names.source(),
					"both of " + names.value() + " are a " + kind.getSimpleName(),
					"Name one model, or one blocking model and one streaming.");
		}
		return models.isEmpty() ? null : models.get(0);
	}

}
