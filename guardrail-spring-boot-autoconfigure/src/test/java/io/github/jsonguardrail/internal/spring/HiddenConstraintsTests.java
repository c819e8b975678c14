package io.github.jsonguardrail.internal.spring;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.function.Consumer;

import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.context.FilteredClassLoader;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * A service that was compiled with Jakarta Validation, and runs without it.
 */
class HiddenConstraintsTests {

	@ParameterizedTest
	@ValueSource(classes = { OnMethod.class, OnElement.class })
	void constraintOnTheResultStopsTheStartUp(Class<?> service) {
		assertThatThrownBy(() -> guardWithoutValidation(service))
			.hasStackTraceContaining("its result has constraints, but Jakarta Validation is not on the class path");
	}

	@Test
	void constraintOnAParameterOrAnotherMethodDoesNot() {
		assertThatNoException().isThrownBy(() -> guardWithoutValidation(Elsewhere.class));
	}

	@SuppressWarnings("unchecked")
	private static void guardWithoutValidation(Class<?> service) throws Exception {
		URL[] own = { locationOf(JsonGuardrail.class), locationOf(service) };
		ClassLoader before = Thread.currentThread().getContextClassLoader();
		try (FilteredClassLoader others = new FilteredClassLoader((name) -> name.replace('/', '.')
			.matches("(jakarta\\.validation|org\\.hibernate|io\\.github\\.jsonguardrail)\\..*"));
				URLClassLoader without = new URLClassLoader(own, others)) {
			Thread.currentThread().setContextClassLoader(without);
			((Consumer<Class<?>>) without.loadClass(Program.class.getName()).getConstructor().newInstance())
				.accept(without.loadClass(service.getName()));
		}
		finally {
			Thread.currentThread().setContextClassLoader(before);
		}
	}

	private static URL locationOf(Class<?> type) {
		return type.getProtectionDomain().getCodeSource().getLocation();
	}

	public static class Program implements Consumer<Class<?>> {

		@Override
		public void accept(Class<?> service) {
			Starter.guard(service, new ScriptedModel(""), Starter.CITY);
		}

	}

	interface OnMethod {

		@Size(min = 2)
		List<City> cities(String text);

	}

	interface OnElement {

		List<@NotNull City> cities(String text);

	}

	interface Elsewhere {

		City city(@NotBlank String text);

		@NotBlank
		String summary(String text);

	}

}
