package io.github.jsonguardrail.sample.invoice;

import java.nio.file.Files;
import java.nio.file.Path;

import io.github.jsonguardrail.sample.ModelServer;
import io.github.jsonguardrail.sample.SampleApplication;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class InvoiceCommandIT {

	private static final String TEXT = "Rechnung X-1 von S am 23.1.2025 für {{name}}: 1 d zu 2,00 €";

	private static final String REPLY = """
			{"number": "X-1", "supplier": "S", "issued": "2025-01-23", "currency": "EUR",
			 "lines": [{"description": "d", "quantity": 1, "unit_price": 2}], "total": 2}""";

	@Test
	void namedFilesGoToAnOpenAiCompatibleServer(@TempDir Path folder, CapturedOutput output) throws Exception {
		try (ModelServer model = new ModelServer("invoice", "No.", "Still no.", REPLY)) {
			Path invoice = Files.writeString(folder.resolve("invoice.txt"), TEXT);
			int status = SpringApplication.exit(SpringApplication.run(SampleApplication.class,
					"--sample.model.base-url=" + model.baseUrl(), "--sample.model.name=some-model",
					"--sample.model.api-key=key", invoice.toString(), "absent.txt"));
			assertThat(status).isOne();
			assertThat(output).containsSubsequence("INVOICE", "no valid Routing", "Invoice[number=X-1",
					"absent.txt cannot be read");
			assertThat(model.requests).hasSize(4)
				.allSatisfy((request) -> assertThat(request).contains("Bearer key", "some-model", TEXT)
					.doesNotContain("json_schema"));
		}
	}

}
