package io.github.jsonguardrail.autoconfigure.shop;

import java.util.List;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.langchain4j.service.spring.AiService;
import io.github.jsonguardrail.JsonGuardrail;

import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.context.annotation.Configuration;

/**
 * A small application, alone in its package so that scanning finds only what is here.
 */
@Configuration(proxyBeanMethods = false)
@AutoConfigurationPackage
public class Shop {

	@JsonGuardrail(maxAttempts = 2, message = "From the annotation", strict = true)
	public record LineItem(String sku) {
	}

	@JsonGuardrail
	@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
	@JsonSubTypes(@JsonSubTypes.Type(Card.class))
	public interface Payment {

		boolean covers(int amount);

	}

	public record Card(int limit) implements Payment {

		@Override
		public boolean covers(int amount) {
			return amount <= this.limit;
		}

	}

	@AiService
	public interface Clerk {

		LineItem item(String text);

		@JsonGuardrail(repair = true)
		List<LineItem> items(String text);

	}

}
