package io.github.jsonguardrail.internal.spring;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrailCustomizer;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Parcel;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.Validator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.MapPropertySource;
import org.springframework.validation.beanvalidation.LocalValidatorFactoryBean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

@ExtendWith(OutputCaptureExtension.class)
class JsonGuardrailAutoConfigurationTests {

	private final ApplicationContextRunner runner = Starter.runner();

	private final ApplicationContextRunner city = this.runner.withPropertyValues(Starter.CITY);

	@Test
	void outputIsABeanByNameAndByGenericType() {
		this.city.withPropertyValues("guardrail.outputs.all-cities.type=java.util.List<" + Starter.TYPES + "City>")
			.withBean(Consumer.class)
			.run((context) -> {
				Consumer consumer = context.getBean(Consumer.class);
				assertThat(consumer.one()).isSameAs(context.getBean("cityGuardrail"));
				assertThat(consumer.many()).isSameAs(context.getBean("allCitiesGuardrail"));
				assertThat(Replies.read(consumer.many(), "[{\"name\":\"Oslo\"}]")).isEqualTo(List.of(new City("Oslo")));
			});
	}

	@ParameterizedTest
	@CsvSource({ "true,true", "'true ',true", "yes,true", "'',true", "false,false", "off,false" })
	void enabledDecidesWhetherThereAreBeans(String enabled, boolean expected) {
		this.city
			.withInitializer((context) -> context.getEnvironment()
				.getPropertySources()
				.addFirst(new MapPropertySource("untrimmed", Map.of("guardrail.enabled", enabled))))
			.run((context) -> {
				assertThat(context.containsBean("cityGuardrail")).isEqualTo(expected);
				assertThat(context.containsBean("jsonGuardrailAttacher")).isEqualTo(expected);
			});
	}

	@Test
	void misspeltEnabledIsNotTakenForFalse() {
		this.city.withPropertyValues("guardrail.enabled=ture")
			.run((context) -> assertThat(context).getFailure().hasStackTraceContaining("guardrail.enabled"));
	}

	@ParameterizedTest
	@ValueSource(classes = { OutputGuardrail.class, ObjectMapper.class })
	void backsOffWithoutACoreLibrary(Class<?> absent) {
		this.city.withClassLoader(new FilteredClassLoader(absent))
			.run((context) -> assertThat(context).hasNotFailed().doesNotHaveBean("cityGuardrail"));
	}

	@Test
	void withoutAiServicesThereAreBeansAndNothingToAttachThem() {
		this.city.withClassLoader(new FilteredClassLoader(AiServices.class))
			.run((context) -> assertThat(context).hasBean("cityGuardrail")
				.doesNotHaveBean("jsonGuardrailPostProcessor"));
		this.city.run((context) -> assertThat(context).hasBean("jsonGuardrailPostProcessor"));
	}

	@ParameterizedTest
	@CsvSource({ "io.micrometer.core,jsonGuardrailMeters", "io.micrometer.observation,jsonGuardrailObservations",
			"org.springframework.boot.actuate,guardrailsEndpoint" })
	void optionalLibraryDecidesItsBean(String library, String bean) {
		ApplicationContextRunner exposed = this.city
			.withPropertyValues("management.endpoints.web.exposure.include=guardrails");
		exposed.run((context) -> assertThat(context).hasBean(bean));
		exposed.withClassLoader(new FilteredClassLoader(library))
			.run((context) -> assertThat(context).hasBean("cityGuardrail").doesNotHaveBean(bean));
	}

	@Test
	void withNoOutputNothingChangesAndNothingIsLogged(CapturedOutput output) {
		ScriptedModel model = new ScriptedModel("{\"NAME\":\"Oslo\",\"name\":\"Oslo\"}");
		ScriptedModel plain = new ScriptedModel("{\"name\":\"Oslo\"}");
		Starter.builder(Cities.class, plain).build().city("q");
		this.runner.withBean(Cities.class, () -> Starter.builder(Cities.class, model).build()).run((context) -> {
			assertThat(context).doesNotHaveBean(JsonExtractorOutputGuardrail.class);
			catchThrowable(() -> context.getBean(Cities.class).city("q"));
			assertThat(model.requests()).isEqualTo(plain.requests());
		});
		assertThat(output.getAll()).isEmpty();
	}

	@Test
	void beansReadIsoDatesOptionalsAndKotlinClasses() {
		this.runner
			.withPropertyValues("guardrail.outputs.visit.type=" + Visit.class.getName(),
					"guardrail.outputs.parcel.type=" + Parcel.class.getName(), "guardrail.outputs.parcel.strict=true")
			.run((context) -> {
				JsonExtractorOutputGuardrail<?> visit = context.getBean("visitGuardrail",
						JsonExtractorOutputGuardrail.class);
				assertThat(Replies.read(visit, "{\"day\":\"2024-02-29\",\"at\":\"2024-02-29T10:00:00+02:00\"}"))
					.isEqualTo(new Visit(LocalDate.of(2024, 2, 29),
							Optional.of(OffsetDateTime.parse("2024-02-29T10:00:00+02:00"))));
				for (String wrong : List.of("`day`:[2024,2,29]", "`day`:19782", "`day`:{`year`:2024}",
						"`day`:`2023-02-29`", "`day`:`2024-02-29T23:00:00`", "`day`:``",
						"`day`:`2024-02-29`,`at`:1709200000", "`day`:`2024-02-29`,`at`:`1709200000`")) {
					assertThat(Replies.problems(visit, "{" + wrong.replace('`', '"') + "}")).as(wrong)
						.extracting(Problem::kind)
						.containsExactly(Problem.Kind.WRONG_TYPE);
				}
				JsonExtractorOutputGuardrail<?> parcel = context.getBean("parcelGuardrail",
						JsonExtractorOutputGuardrail.class);
				assertThat(Replies.read(parcel, "{\"id\":1,\"label\":\"a\",\"copies\":2}"))
					.isEqualTo(new Parcel(1, "a", null, 2));
				assertThat(Replies.problems(parcel, "{\"id\":1,\"label\":null,\"copies\":2}")).extracting(Problem::path)
					.containsExactly("$.label");
			});
	}

	@Test
	void applicationsMapperIsNotUsed() {
		this.city
			.withBean(ObjectMapper.class,
					() -> new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES))
			.run((context) -> assertThat(
					Replies.read(context.getBean(JsonExtractorOutputGuardrail.class), "{\"name\":\"a\",\"zip\":1}"))
				.isNull());
	}

	@Test
	void customizerAddsAModule() {
		SimpleModule module = new SimpleModule().addAbstractTypeMapping(Comparable.class, String.class);
		this.runner.withPropertyValues("guardrail.outputs.words.type=List<Comparable>")
			.withBean(JsonGuardrailCustomizer.class, () -> (builder) -> builder.addModule(module))
			.run((context) -> assertThat(Replies.read(context.getBean(JsonExtractorOutputGuardrail.class), "[\"a\"]"))
				.isEqualTo(List.of("a")));
	}

	@Test
	void constraintValidatorsCanBeBeans() {
		this.runner.withPropertyValues("guardrail.outputs.stop.type=" + Stop.class.getName())
			.withBean(LocalValidatorFactoryBean.class)
			.withBean(City.class, "Oslo")
			.run((context) -> {
				JsonExtractorOutputGuardrail<?> guardrail = context.getBean(JsonExtractorOutputGuardrail.class);
				assertThat(Replies.read(guardrail, "{\"city\":\"Oslo\"}")).isEqualTo(new Stop("Oslo"));
				assertThat(Replies.problems(guardrail, "{\"city\":\"Rome\"}")).map(Problem::toString)
					.containsExactly("$.city: must be served, got \"Rome\"");
			});
	}

	@Test
	void worksWithoutJakartaValidation() {
		this.city.withClassLoader(new FilteredClassLoader(Validator.class))
			.run((context) -> assertThat(
					Replies.read(context.getBean(JsonExtractorOutputGuardrail.class), "{\"name\":\"a\"}"))
				.isEqualTo(new City("a")));
	}

	record Consumer(JsonExtractorOutputGuardrail<City> one, JsonExtractorOutputGuardrail<List<City>> many) {
	}

	interface Cities {

		City city(String text);

	}

	record Visit(LocalDate day, Optional<OffsetDateTime> at) {
	}

	record Stop(@Served String city) {
	}

	@Retention(RetentionPolicy.RUNTIME)
	@Constraint(validatedBy = ServedValidator.class)
	public @interface Served {

		String message() default "must be served";

		Class<?>[] groups() default {};

		Class<? extends Payload>[] payload() default {};

	}

	public record ServedValidator(City served) implements ConstraintValidator<Served, String> {

		@Override
		public boolean isValid(String value, ConstraintValidatorContext context) {
			return this.served.name().equals(value);
		}

	}

}
