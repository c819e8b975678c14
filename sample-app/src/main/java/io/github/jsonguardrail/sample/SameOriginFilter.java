package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.util.Locale;
import java.util.Set;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Keeps other sites' pages from using the sample through the reader's browser. The sample
 * has no login, so replace this with Spring Security before it leaves the loopback
 * address.
 */
@Component
@Profile("web")
class SameOriginFilter extends OncePerRequestFilter {

	private static final Set<String> LOOPBACK_NAMES = Set.of("127.0.0.1", "localhost", "[::1]");

	private static final Set<String> READING_METHODS = Set.of("GET", "HEAD");

	@Override
	protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
			throws ServletException, IOException {
		// Another site could put a screen in a frame, and lure a click onto its buttons.
		response.setHeader("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
		// Another site could point its own name at 127.0.0.1, and so share our origin.
		if (!LOOPBACK_NAMES.contains(request.getServerName().toLowerCase(Locale.ROOT))) {
			refuse(response, "Open the sample at 127.0.0.1 or localhost.");
		}
		else if (!READING_METHODS.contains(request.getMethod()) && isFromAnotherOrigin(request)) {
			refuse(response, "The sample takes changes only from its own pages.");
		}
		else {
			chain.doFilter(request, response);
		}
	}

	/**
	 * A browser sends these headers, and no page can change them. A program such as curl
	 * sends neither.
	 */
	private static boolean isFromAnotherOrigin(HttpServletRequest request) {
		String site = request.getHeader("Sec-Fetch-Site");
		String origin = request.getHeader(HttpHeaders.ORIGIN);
		String ownOrigin = request.getScheme() + "://" + request.getHeader(HttpHeaders.HOST);
		return (site != null && !site.equals("same-origin")) || (origin != null && !origin.equals(ownOrigin));
	}

	private static void refuse(HttpServletResponse response, String reason) throws IOException {
		response.setStatus(HttpServletResponse.SC_FORBIDDEN);
		response.setContentType("text/plain");
		response.getWriter().println(reason);
	}

}
