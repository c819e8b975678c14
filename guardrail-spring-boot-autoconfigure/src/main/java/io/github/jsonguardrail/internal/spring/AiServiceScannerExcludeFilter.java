package io.github.jsonguardrail.internal.spring;

import org.springframework.beans.factory.aot.BeanRegistrationExcludeFilter;
import org.springframework.beans.factory.support.RegisteredBean;

/**
 * Keeps the two post-processors with which LangChain4j's Spring starter finds and wires
 * each {@code @AiService} out of generated code, which has their results already. A
 * second scan would stop the start-up with a conflict of names, and a second wiring could
 * give a service other tools than it has without AOT.
 */
final class AiServiceScannerExcludeFilter implements BeanRegistrationExcludeFilter {

	private static final String SCANNER_CLASS = "dev.langchain4j.service.spring.AiServiceScannerProcessor";

	private static final String WIRING_BEAN = "aiServicesRegisteringBeanFactoryPostProcessor";

	@Override
	public boolean isExcludedFromAotProcessing(RegisteredBean bean) {
		return bean.getBeanClass().getName().equals(SCANNER_CLASS) || bean.getBeanName().equals(WIRING_BEAN);
	}

}
