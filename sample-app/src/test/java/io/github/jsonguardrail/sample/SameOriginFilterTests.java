package io.github.jsonguardrail.sample;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

import static org.assertj.core.api.Assertions.assertThat;

class SameOriginFilterTests {

	@ParameterizedTest
	@CsvSource(textBlock = """
			POST,   127.0.0.1:8080,     http://127.0.0.1:8080,     same-origin, true
			POST,   localhost:8080,     http://localhost:8080,     ,            true
			POST,   127.0.0.1:8080,     ,                          ,            true
			GET,    127.0.0.1:8080,     ,                          cross-site,  true
			POST,   127.0.0.1:8080,     http://other.example,      ,            false
			POST,   127.0.0.1:8080,     http://127.0.0.1:9090,     ,            false
			POST,   127.0.0.1:8080,     null,                      ,            false
			DELETE, 127.0.0.1:8080,     ,                          same-site,   false
			POST,   other.example:8080, http://other.example:8080, same-origin, false
			GET,    localhost.example,  ,                          ,            false
			""")
	void onlyTheSamplesOwnPagesChangeAnything(String method, String host, String origin, String site, boolean passes)
			throws Exception {
		MockHttpServletRequest request = new MockHttpServletRequest(method, "/any");
		request.addHeader("Host", host);
		if (origin != null) {
			request.addHeader("Origin", origin);
		}
		if (site != null) {
			request.addHeader("Sec-Fetch-Site", site);
		}
		MockHttpServletResponse response = new MockHttpServletResponse();
		MockFilterChain chain = new MockFilterChain();
		new SameOriginFilter().doFilter(request, response, chain);
		assertThat(chain.getRequest() != null).isEqualTo(passes);
		assertThat(response.getStatus()).isEqualTo(passes ? 200 : 403);
		assertThat(response.getHeader("Content-Security-Policy")).contains("frame-ancestors 'none'");
	}

}
