package io.github.jsonguardrail.internal.spring;

import java.net.URI;
import java.util.List;
import java.util.Map;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.spring.LangChain4jAutoConfig;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.autoconfigure.shop.Shop;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Note;
import io.github.jsonguardrail.support.Types.Page;
import io.github.jsonguardrail.support.Types.Stock;
import org.junit.jupiter.api.Test;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

class AnnotationTests {

	private final ScriptedModel model = new ScriptedModel("No.");

	private final ApplicationContextRunner shop = Starter.runner()
		.withConfiguration(AutoConfigurations.of(LangChain4jAutoConfig.class))
		.withUserConfiguration(Shop.class)
		.withBean(ChatModel.class, () -> this.model);

	@Test
	void annotatedTypesInTheApplicationsPackagesAreBeans() {
		this.shop.run((context) -> assertThat(context).getBeanNames(JsonExtractorOutputGuardrail.class)
			.containsExactlyInAnyOrder("lineItemGuardrail", "lineItemListGuardrail", "paymentGuardrail"));
	}

	@Test
	void outputsPropertiesBeatTheAnnotationWhichBeatsTheDefaults() {
		this.shop
			.withPropertyValues("guardrail.defaults.max-attempts=5", "guardrail.defaults.reprompt=From the defaults",
					"guardrail.outputs.lineitem.message=From the output")
			.run((context) -> {
				assertThat(catchThrowable(() -> context.getBean(Shop.Clerk.class).item("q")))
					.hasMessageStartingWith("From the output");
				assertThat(this.model.requests()).hasSize(2);
				assertThat(this.model.texts(1)).endsWith("From the defaults");
				assertThat(context).hasBean("lineItemGuardrail");
			});
	}

	@Test
	void containerTakesTheSettingsThatItDoesNotSetFromItsElement() {
		this.shop.run((context) -> {
			JsonExtractorOutputGuardrail<?> list = context.getBean("lineItemListGuardrail",
					JsonExtractorOutputGuardrail.class);
			assertThat(Replies.read(list, "[{'sku':'a'},]")).isEqualTo(List.of(new Shop.LineItem("a")));
			assertThat(Replies.read(list, "[{\"sku\":1}]")).isNull();
		});
	}

	@Test
	void annotationsAreFoundOnServiceBeansOutsideThosePackages() {
		Starter.runner()
			.withBean(Child.class, () -> Starter.builder(Child.class, this.model).build())
			.run((context) -> {
				assertThat(context).getBeanNames(JsonExtractorOutputGuardrail.class)
					.containsExactlyInAnyOrder("cityGuardrail", "cityMapGuardrail", "cityPageGuardrail",
							"stockArrayGuardrail", "memoGuardrail", "httpLinkGuardrail");
				Child child = context.getBean(Child.class);
				assertThat(Starter.invalidReply(catchThrowable(() -> child.city("q"))).attempts()).hasSize(1);
				assertThat(Starter.invalidReply(catchThrowable(() -> child.note("q"))).attempts()).hasSize(4);
				assertThat(child.chat("q")).isEqualTo("No.");
			});
	}

	@Test
	void annotationsAreFoundOnAServiceWhoseTypeIsKnownOnlyOnceItExists() {
		Starter.runner()
			.withBean("hidden", Object.class, () -> Starter.builder(Parent.class, this.model).build())
			.run((context) -> {
				Starter.invalidReply(catchThrowable(() -> context.getBean(Parent.class).city("q")));
				assertThat(context).hasBean("cityGuardrail");
			});
	}

	@Test
	void annotationThatIsFoundTooLateToApplyFails() {
		assertThatIllegalStateException().isThrownBy(() -> Starter.guard(Parent.class, this.model, Starter.CITY))
			.withMessageContaining("defined before this annotation was found");
	}

	@Test
	void methodNamesItsOwnOutputBesideTheOneOfItsType() {
		Picky picky = Starter.guard(Picky.class, this.model, Starter.CITY);
		assertThat(Starter.invalidReply(catchThrowable(() -> picky.city("q"))).attempts()).hasSize(1);
	}

	@JsonGuardrail(maxAttempts = 1)
	interface Parent {

		City city(String text);

	}

	interface Child extends Parent {

		Map<String, City> byName(String text);

		Page<City> page(String text);

		Stock[] stocks(String text);

		@JsonGuardrail(name = "memo", maxAttempts = 4)
		Note note(String text);

		HTTPLink link(String text);

		String chat(String text);

	}

	@JsonGuardrail
	record HTTPLink(URI target) {
	}

	interface Picky {

		@JsonGuardrail(name = "picky-city", maxAttempts = 1)
		City city(String text);

	}

}
