package com.acme;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import tools.jackson.databind.json.JsonMapper;

import org.springframework.ai.chat.client.advisor.StructuredOutputValidationAdvisor;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/**
 * Spring AI validates with networknt's library on Jackson 3. That must still link beside
 * the starter.
 */
@Component
class SpringAiNeighbour implements ApplicationRunner {

	@Override
	public void run(ApplicationArguments arguments) {
		StructuredOutputValidationAdvisor.builder().outputType(Desk.Bill.class).build();
		Assert.state(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
			.getSchema("{\"required\": [\"total\"]}")
			.validate(JsonMapper.shared().readTree("{}"))
			.size() == 1, "Spring AI's validator does not work");
	}

}
