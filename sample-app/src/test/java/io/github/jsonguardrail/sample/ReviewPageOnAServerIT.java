package io.github.jsonguardrail.sample;

import java.io.IOException;

import io.github.jsonguardrail.sample.Browser.Screen;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.interactions.Actions;

import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.context.ActiveProfiles;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/**
 * Uses the page in a real browser, in the mode with a real model, whose server is a stub.
 */
@ActiveProfiles("web")
@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT, properties = "sample.model.name=some-model")
class ReviewPageOnAServerIT {

	private static Browser browser;

	private static ModelServer model;

	@LocalServerPort
	private int port;

	@BeforeAll
	static void start() throws IOException {
		browser = Browser.start();
		model = new ModelServer();
	}

	@DynamicPropertySource
	static void baseUrl(DynamicPropertyRegistry properties) {
		properties.add("sample.model.base-url", () -> model.baseUrl());
	}

	@AfterAll
	static void close() {
		if (browser != null) {
			browser.close();
			model.close();
		}
	}

	@BeforeEach
	void open() {
		model.reset();
		browser.open(this.port, Screen.DESKTOP);
	}

	@Test
	void ownTextIsReviewedAndMarkupStaysText() {
		model.willReply("""
				{"number": "X-1", "supplier": "<b>Müller</b>", "issued": "2026-04-23", "currency": "EUR",
				 "lines": [{"description": "Stuhl", "quantity": 2, "unit_price": 625.00}], "total": 1250.00}""");
		browser.type("<b>Müller</b> X-1 vom 23.04.2026\n2 Stuhl zu 625,00\nSumme 1.250,00 €");
		browser.read();
		assertThat(browser.textOf("#verdict")).isEqualTo("Accepted");
		assertThat(browser.choose("$.supplier")).isEqualTo("<b>Müller</b>");
		assertThat(browser.choose("$.total")).isEqualTo("1.250,00");
		assertThat(browser.all("main b")).isEmpty();
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			401 | {"error": {"message": "Wrong key: sk-secret"}} | refused the key
			404 | {"error": {"message": "No model some-model"}}  | status 404: No model some-model
			429 | {"error": {"message": "Slow down"}}            | status 429: Slow down
			502 | <h1>Bad gateway</h1>                           | status 502: <h1>Bad gateway</h1>
			""")
	void errorOfTheServerIsGivenAsTheReason(int status, String body, String reason) {
		model.willFail(status, body);
		browser.read();
		assertThat(browser.textOf("#status")).contains(reason).doesNotContain("sk-secret", "Exception");
	}

	@Test
	void cutReplyIsGivenAsTheReason() {
		model.willBeCutAt("{\"number\": \"D-48");
		browser.read();
		assertThat(browser.textOf("#status")).contains("cut off at the token limit");
	}

	@ParameterizedTest
	@EnumSource
	void doubleClickStartsOneReadingAndStopEndsIt(Screen screen) {
		browser.open(this.port, screen);
		new Actions(browser.driver()).scrollToElement(browser.find("#read"))
			.doubleClick(browser.find("#read"))
			.perform();
		await().until(() -> !model.requests.isEmpty());
		assertThat(browser.textOf("#status")).isEqualTo("Asking the model…");
		assertThat(browser.isInView("#stop")).isTrue();
		browser.find("#stop").click();
		browser.awaitEnd();
		assertThat(browser.textOf("#status")).isEqualTo("Stopped.");
		await().until(() -> model.hungUp);
		assertThat(model.requests).hasSize(1);
	}

}
