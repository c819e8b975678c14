package io.github.jsonguardrail.sample.invoice;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.sample.model.ModelProperties;
import io.github.jsonguardrail.sample.model.Transcript;

import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.ExitCodeGenerator;
import org.springframework.context.annotation.Profile;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Reads the invoice files that the command line names, or else reads the sample's own
 * invoices. The exit status is 1 if a named file gave no invoice.
 */
@Component
@Profile("!web")
@Order(1)
class InvoiceCommand implements ApplicationRunner, ExitCodeGenerator {

	private final InvoiceReader reader;

	private final InvoiceScript script;

	private final ModelProperties model;

	private boolean failed;

	InvoiceCommand(InvoiceReader reader, InvoiceScript script, ModelProperties model) {
		this.reader = reader;
		this.script = script;
		this.model = model;
	}

	@Override
	public void run(ApplicationArguments arguments) {
		System.out.println(this.model.isScripted()
				? "Using the scripted model: its replies are prepared, and it knows only the sample's own invoices."
				: "Using the model " + this.model.name() + ".");
		for (String file : arguments.getNonOptionArgs()) {
			this.failed |= !readFile(Path.of(file));
		}
		if (arguments.getNonOptionArgs().isEmpty()) {
			SampleInvoice.ALL.forEach((invoice) -> read(invoice.name(), invoice.text()));
		}
	}

	private boolean readFile(Path file) {
		try {
			return read(file.toString(), Files.readString(file));
		}
		catch (IOException ex) {
			Transcript.print("Failed", file + " cannot be read as UTF-8 text: " + ex);
			return false;
		}
	}

	private boolean read(String name, String text) {
		System.out.println("\n=== " + name);
		try {
			this.script.checkCanRead(text);
			printOpinion(() -> this.reader.classify(text));
			printOpinion(() -> this.reader.route(text));
			print(this.reader.read(text));
			return true;
		}
		catch (RuntimeException ex) {
			// A refused connection is no LangChain4jException.
			Transcript.print("Failed", ex.getMessage());
			return false;
		}
	}

	private static void print(Checked<Invoice> invoice) {
		Transcript.print("Result", invoice.value());
		invoice.doubts().forEach((doubt) -> Transcript.print("Doubt", doubt));
	}

	/**
	 * An invoice is still worth extracting where the model cannot say what to do with it.
	 */
	private static void printOpinion(Supplier<?> question) {
		try {
			Transcript.print("Result", question.get());
		}
		catch (OutputGuardrailException ex) {
			Transcript.print("Failed", ex.getMessage());
		}
	}

	@Override
	public int getExitCode() {
		return this.failed ? 1 : 0;
	}

}
