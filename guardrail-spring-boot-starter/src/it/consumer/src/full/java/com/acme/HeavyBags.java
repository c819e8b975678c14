package com.acme;

import java.util.List;

import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.ToolAction;
import io.micrometer.core.instrument.MeterRegistry;

import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** A heavy bag is carried only once a person has approved. */
@Component
record HeavyBags(Desk desk, Script model, Porter porter, Approvals approvals, MeterRegistry meters) {

	void verify() {
		this.model.answer("carry {\"bag\": {\"tag\": \"H-1\", \"kilos\": 40}}", "Glad");
		this.desk.mood("Please carry bag H-1.");
		Assert.state(this.porter.carried.isEmpty(), "The call was not held");
		Assert.state(this.meters.get("guardrail.approvals.pending").gauge().value() == 1, "Nothing is pending");
		ToolAction action = this.approvals.approve(this.approvals.pending().get(0).id(), "ann");
		Assert.state(action.state() == ToolAction.State.SUCCEEDED, "Got " + action);
		Assert.state(this.porter.carried.equals(List.of(new Porter.Bag("H-1", 40))), "The bag was not carried");
		this.porter.carried.clear();
	}

	@Component
	static class Rule implements OutputRule<Porter.Bag> {

		@Override
		public void check(Porter.Bag bag, RuleContext context) {
			if (bag.kilos() > 30) {
				context.doubt("kilos", "is heavy");
			}
		}

	}

}
