package com.acme;

import java.time.LocalDate;

import org.springframework.aot.AotDetector;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.util.Assert;

/**
 * Makes guarded calls that need a reprompt, and throws if anything is amiss. The
 * arguments are the version of Boot, and {@code usual}, {@code build} or {@code aot}.
 */
@SpringBootApplication
public class Consumer {

	public static void main(String[] args) throws Exception {
		Assert.state(SpringBootVersion.getVersion().equals(args[0]), "The starter changed the version of Boot");
		Assert.state(AotDetector.useGeneratedArtifacts() == args[1].equals("aot"), "The run is not " + args[1]);
		Assert.state(
				System.getProperty("java.class.path")
					.split("langchain4j-(?!core|spring-boot-starter|reactive|\\d)").length == 1,
				"The starter brought a provider");
		String[] runTimeOnly = args[1].equals("build") ? new String[0] : Features.RUN_TIME_PROPERTIES;
		try (ConfigurableApplicationContext context = SpringApplication.run(Consumer.class, runTimeOnly)) {
			context.getBean("model", Script.class)
				.answer(Flavour.BAD_REPLY, "Sure: {\"day\": \"2024-02-29\", \"guests\": 2}");
			Flavour.Visit visit = context.getBean(Features.class).planner().plan("When?");
			Assert.state(visit.equals(new Flavour.Visit(LocalDate.of(2024, 2, 29), 2)), "Got " + visit);
			Flavour.verify(context);
			context.getBean(Features.class).verify(context);
		}
	}

	@Bean
	@Primary
	Script model() {
		return new Script();
	}

	@Bean
	Script strongerModel() {
		return new Script();
	}

}
