package io.github.jsonguardrail.autoconfigure;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.core.OverridingClassLoader;
import org.springframework.mock.env.MockEnvironment;
import org.springframework.test.util.ReflectionTestUtils;

import static org.assertj.core.api.Assertions.assertThat;

class JacksonPreinitializerTests {

	@Test
	void applicationHasTheListener() {
		assertThat(new SpringApplication().getListeners()).hasAtLeastOneElementOfType(JacksonPreinitializer.class);
	}

	@Test
	void sampleCanBeBuilt() {
		assertThat(JacksonPreinitializer.preinitialize(getClass().getClassLoader())).isTrue();
	}

	@ParameterizedTest
	@CsvSource({ "guardrail.enabled,true,true", "guardrail.enabled,false,false",
			"spring.backgroundpreinitializer.ignore,false,true", "spring.backgroundpreinitializer.ignore,true,false" })
	void propertiesCanTurnItOff(String key, String value, boolean wanted) {
		assertThat(JacksonPreinitializer.isWanted(new MockEnvironment().withProperty(key, value))).isEqualTo(wanted);
	}

	@Test
	void missingJacksonIsLeftToTheAutoConfiguration() throws Exception {
		ClassLoader withoutJackson = new OverridingClassLoader(new FilteredClassLoader("com.fasterxml")) {

			@Override
			protected boolean isEligibleForOverriding(String name) {
				return name.startsWith("io.github.jsonguardrail.");
			}

		};
		Class<?> listener = withoutJackson.loadClass(JacksonPreinitializer.class.getName());
		assertThat(ReflectionTestUtils.<Boolean>invokeMethod(listener, "preinitialize", withoutJackson)).isFalse();
	}

}
