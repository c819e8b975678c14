package io.github.jsonguardrail.internal.spring.approval;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

class ApprovalMetersTests {

	@ParameterizedTest
	@EnumSource
	void metersShowWhatIsPendingAndHowLongItWaits(TestDatabase database) {
		try (Bank bank = new Bank(TestDatabase.pool(database.newUrl()), List.of(SimpleMeterRegistry.class),
				"guardrail.tools.approval.expires-after=1h")) {
			MeterRegistry meters = bank.bean(MeterRegistry.class);
			assertThat(gauges(meters)).containsExactly(0.0, 0.0, 0.0);
			bank.hold("Expired");
			bank.pass(Duration.ofMinutes(50));
			String approved = bank.hold("Ann");
			bank.pass(Duration.ofMinutes(5));
			String denied = bank.hold("Bo");
			bank.pass(Duration.ofMinutes(15));
			assertThat(gauges(meters)).containsExactly(2.0, 20.0, 0.0);
			bank.beforeTool = (payee) -> assertThat(gauges(meters)).containsExactly(1.0, 15.0, 1.0);
			bank.approvals().approve(approved, "bea");
			bank.approvals().deny(denied, "bea", "No");
			assertThat(gauges(meters)).containsExactly(0.0, 0.0, 0.0);
			assertThat(meters.get("guardrail.approvals.wait").timers())
				.extracting((timer) -> timer.getId().getTags(), (timer) -> timer.totalTime(TimeUnit.MINUTES))
				.containsExactlyInAnyOrder(tuple(List.of(Tag.of("outcome", "succeeded"), Tag.of("tool", "pay")), 20.0),
						tuple(List.of(Tag.of("outcome", "denied"), Tag.of("tool", "pay")), 15.0));
		}
	}

	private static List<Double> gauges(MeterRegistry meters) {
		return List.of(meters.get("guardrail.approvals.pending").gauge().value(),
				meters.get("guardrail.approvals.oldest").timeGauge().value(TimeUnit.MINUTES),
				meters.get("guardrail.approvals.started").gauge().value());
	}

}
