package io.github.jsonguardrail.internal.spring.approval;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * A second JVM that runs the {@link Bank} on a database, and takes orders by its standard
 * input. It ends with that input, so it never outlives the test.
 */
final class OtherJvm implements AutoCloseable {

	private static final String ANSWER = "ANSWER ";

	private final Process process;

	private final Iterator<String> answers;

	private final PrintWriter orders;

	/** Starts the JVM, and waits until its application runs. */
	OtherJvm(String url) throws IOException {
		this.process = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
				"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dh2.bindAddress=127.0.0.1", "-cp",
				System.getProperty("java.class.path"), OtherJvm.class.getName(), url)
			.redirectErrorStream(true)
			.start();
		this.answers = this.process.inputReader(StandardCharsets.UTF_8).lines().iterator();
		this.orders = new PrintWriter(this.process.outputWriter(StandardCharsets.UTF_8), true);
		answer();
	}

	void order(String order) {
		this.orders.println(order);
	}

	/** Waits for the answer to an order, and returns its words. */
	List<String> answer() {
		List<String> log = new ArrayList<>();
		while (this.answers.hasNext()) {
			String line = this.answers.next();
			if (line.startsWith(ANSWER)) {
				return List.of(line.substring(ANSWER.length()).split(" "));
			}
			log.add(line);
		}
		throw new AssertionError("The other JVM has ended:\n" + String.join("\n", log));
	}

	/** Kills the JVM, so that neither a shutdown hook nor a finally block runs. */
	@Override
	public void close() throws InterruptedException {
		this.process.destroyForcibly().waitFor();
	}

	public static void main(String[] args) {
		try (Bank bank = new Bank(TestDatabase.pool(args[0]))) {
			System.out.println(ANSWER + "ready");
			new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines()
				.map((order) -> obey(bank, List.of(order.split(" "))))
				.forEach((words) -> System.out.println(ANSWER + String.join(" ", words)));
		}
		catch (Throwable ex) {
			ex.printStackTrace();
		}
		System.exit(1);
	}

	private static List<String> obey(Bank bank, List<String> order) {
		List<String> values = order.subList(1, order.size());
		return switch (order.get(0)) {
			case "hold" -> values.stream().map(bank::hold).toList();
			case "pass" -> {
				bank.pass(Duration.parse(values.get(0)));
				yield values;
			}
			case "decide" -> TwoJvmsTests.decide(bank, values, 3);
			case "paid" -> List.copyOf(bank.paid);
			case "stall" -> stall(bank, values);
			default -> throw new IllegalArgumentException(order.get(0));
		};
	}

	/**
	 * Holds and approves a payment to each payee, and stops each approval for good at the
	 * step that its payee names.
	 * @return the actions' ids, once all approvals have stopped
	 */
	private static List<String> stall(Bank bank, List<String> payees) {
		bank.reset();
		List<String> ids = payees.stream().map(bank::hold).toList();
		Semaphore stopped = new Semaphore(0);
		bank.rule = (payee, context) -> stopAt("before-claim", stopped).accept(payee);
		bank.beforeTool = stopAt("before-tool", stopped);
		bank.tool = (payee) -> {
			stopAt("inside-tool", stopped).accept(payee);
			return "Paid";
		};
		for (String id : ids) {
			new Thread(() -> {
				bank.approvals().approve(id, "bea");
				stopped.release();
			}).start();
			stopped.acquireUninterruptibly();
		}
		return ids;
	}

	private static Consumer<String> stopAt(String step, Semaphore stopped) {
		return (payee) -> {
			if (payee.equals(step)) {
				stopped.release();
				new Semaphore(0).acquireUninterruptibly();
			}
		};
	}

}
