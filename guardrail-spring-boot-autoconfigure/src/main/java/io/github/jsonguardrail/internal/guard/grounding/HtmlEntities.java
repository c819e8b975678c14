package io.github.jsonguardrail.internal.guard.grounding;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.unbescape.html.HtmlEscape;

/**
 * Rewrites HTML's character references, named or numeric, to their characters. They are
 * decoded one by one, so that each keeps its place in the original.
 */
final class HtmlEntities {

	private static final Pattern REFERENCE = Pattern.compile("&(?:#\\d{1,7}|#[xX]\\p{XDigit}{1,6}|\\p{Alnum}{2,31});");

	private HtmlEntities() {
	}

	static MappedText decode(MappedText html) {
		String text = html.text();
		if (text.indexOf('&') < 0) {
			return html;
		}
		MappedText.Rewriter decoded = html.rewrite();
		int copied = 0;
		for (Matcher reference = REFERENCE.matcher(text); reference.find();) {
			String characters = HtmlEscape.unescapeHtml(reference.group());
			// An unknown name keeps its semicolon, also where its start is decoded, as in
			// "&notes;".
			if (characters.length() == 1 || !characters.endsWith(";")) {
				copy(text, copied, reference.start(), decoded);
				decoded.append(characters, reference.start(), reference.end());
				copied = reference.end();
			}
		}
		copy(text, copied, text.length(), decoded);
		return decoded.finish();
	}

	private static void copy(String text, int from, int to, MappedText.Rewriter decoded) {
		for (int i = from; i < to; i++) {
			decoded.append(text.charAt(i), i, i + 1);
		}
	}

}
