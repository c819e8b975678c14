package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

import dev.langchain4j.guardrail.OutputGuardrailException;
import io.github.jsonguardrail.Checked;

import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.ExitCodeGenerator;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/**
 * Reads the invoice files that the command line names, or else runs the sample's own
 * invoices and its support desk. The exit status is 1 if a named file gave no invoice.
 */
@Component
@Profile("!web")
class InvoiceCommand implements ApplicationRunner, ExitCodeGenerator {

	private final InvoiceReader reader;

	private final BatchReplies batch;

	private final SupportDesk desk;

	private final ModelProperties model;

	private boolean failed;

	InvoiceCommand(InvoiceReader reader, BatchReplies batch, SupportDesk desk, ModelProperties model) {
		this.reader = reader;
		this.batch = batch;
		this.desk = desk;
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
			Resources.INVOICES.forEach((name) -> read(name, Resources.invoice(name)));
			System.out.println("\n=== A stored reply, checked by the injected guardrail bean");
			print(this.batch.read(Resources.text("batch-reply.txt"), Resources.text("batch-invoice.txt")));
			runSupportDesk();
		}
	}

	private void runSupportDesk() {
		System.out.println("\n=== The support desk, whose tool calls are checked");
		Transcript.print("Customer", ScriptedDesk.COMPLAINT);
		try {
			this.desk.answer(ScriptedDesk.COMPLAINT);
		}
		catch (RuntimeException ex) {
			Transcript.print("Failed", ex.getMessage());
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
			printOpinion(() -> this.reader.classify(text));
			printOpinion(() -> this.reader.route(text));
			print(this.reader.extract(text));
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
