package io.github.jsonguardrail.autoconfigure;

import org.springframework.beans.factory.aot.BeanRegistrationExcludeFilter;
import org.springframework.beans.factory.support.RegisteredBean;

/**
 * Keeps the scanner of LangChain4j's Spring starter out of generated code. That code has
 * a bean for each {@code @AiService} already, and a second scan would stop the start-up
 * with a conflict of names.
 */
final class AiServiceScannerExcludeFilter implements BeanRegistrationExcludeFilter {

	@Override
	public boolean isExcludedFromAotProcessing(RegisteredBean bean) {
		return bean.getBeanClass().getName().equals("dev.langchain4j.service.spring.AiServiceScannerProcessor");
	}

}
