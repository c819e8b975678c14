package io.github.jsonguardrail.internal.shape.schema;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.YearMonth;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

import org.jspecify.annotations.Nullable;

/**
 * A value of the {@code format} keyword that is asserted. The validator's own tests are
 * not used, since they take a time without an offset, and need a further library.
 *
 * @param description what a model is told to write
 * @param test whether a string has the format
 */
public record StringFormat(String description, Predicate<String> test) {

	private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

	private static final Predicate<String> TIME = matching(
			"(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d|\\d\\d:[25]9:60)(?:\\.\\d++)?(?:[Zz]|[-+](?:[01]\\d|2[0-3]):[0-5]\\d)");

	private static final Predicate<String> DURATION = matching("P(?:\\d++W|(?=.)(?:\\d++Y)?(?:\\d++M)?(?:\\d++D)?"
			+ "(?:T(?=.)(?:\\d++H)?(?:\\d++M)?(?:\\d++(?:\\.\\d++)?S)?)?)");

	private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

	private static final Predicate<String> IPV4 = matching(OCTET + "(?:\\." + OCTET + "){3}");

	private static final Predicate<String> IPV6_CHARACTERS = matching("[\\p{XDigit}:.]{2,45}");

	private static final String LABEL = "(?!-)[\\p{L}\\p{M}\\p{N}-]{1,63}+(?<!-)";

	private static final Predicate<String> HOST = matching("(?=.{1,253}\\z)" + LABEL + "(?:\\." + LABEL + ")*+");

	private static final String WORD = "[\\p{L}\\p{M}\\p{N}!#$%&'*+/=?^_`{|}~-]++";

	private static final Predicate<String> MAILBOX = matching(
			"(?=.{1,64}\\z)(?:" + WORD + "(?:\\." + WORD + ")*+|\"(?:[ !#-\\[\\]-~]|\\\\[ -~])*+\")");

	private static final String POINTER = "(?=/|\\z)(?!.*~(?![01])).*+";

	private static final Map<String, StringFormat> BY_NAME = Map.ofEntries(
			format("date", "a date, as YYYY-MM-DD", StringFormat::isDate),
			format("time", "a time with its offset, as hh:mm:ssZ or hh:mm:ss+hh:mm", TIME),
			format("date-time", "a date and time with its offset, as YYYY-MM-DDThh:mm:ssZ or YYYY-MM-DDThh:mm:ss+hh:mm",
					StringFormat::isDateTime),
			format("duration", "an ISO 8601 duration, such as P3DT4H", DURATION),
			format("email", "an email address", ascii(StringFormat::isEmail)),
			format("idn-email", "an email address", StringFormat::isEmail),
			format("hostname", "a host name", ascii(HOST)), format("idn-hostname", "a host name", HOST),
			format("ipv4", "an IPv4 address", IPV4), format("ipv6", "an IPv6 address", StringFormat::isIpv6),
			format("uri", "an absolute URI", ascii((text) -> isUri(text, true))),
			format("iri", "an absolute URI", (text) -> isUri(text, true)),
			format("uri-reference", "a URI", ascii((text) -> isUri(text, false))),
			format("iri-reference", "a URI", (text) -> isUri(text, false)),
			format("uri-template", "a URI template", matching("(?:[^{}]++|\\{[^{}]++})*+")),
			format("uuid", "a UUID", matching("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")),
			format("json-pointer", "a JSON pointer", matching(POINTER)),
			format("relative-json-pointer", "a relative JSON pointer",
					matching("(?:0|[1-9]\\d*+)(?:#|" + POINTER + ")")),
			format("regex", "a regular expression", StringFormat::isPattern));

	/** Returns the format of a name, or null for one that is only a hint to the model. */
	public static @Nullable StringFormat named(String name) {
		return BY_NAME.get(name);
	}

	private static Map.Entry<String, StringFormat> format(String name, String description, Predicate<String> test) {
		return Map.entry(name, new StringFormat(description, test));
	}

	private static Predicate<String> matching(String pattern) {
		return Pattern.compile(pattern, Pattern.DOTALL).asMatchPredicate();
	}

	private static Predicate<String> ascii(Predicate<String> test) {
		return (text) -> text.chars().allMatch((c) -> c < 128) && test.test(text);
	}

	private static boolean isDate(String text) {
		if (!DATE.matcher(text).matches()) {
			return false;
		}
		int month = Integer.parseInt(text, 5, 7, 10);
		return month >= 1 && month <= 12
				&& YearMonth.of(Integer.parseInt(text, 0, 4, 10), month).isValidDay(Integer.parseInt(text, 8, 10, 10));
	}

	private static boolean isDateTime(String text) {
		return text.regionMatches(true, 10, "T", 0, 1) && isDate(text.substring(0, 10))
				&& TIME.test(text.substring(11));
	}

	private static boolean isEmail(String text) {
		int at = text.lastIndexOf('@');
		String host = text.substring(at + 1);
		if (at < 0 || !MAILBOX.test(text.substring(0, at))) {
			return false;
		}
		if (host.startsWith("[") && host.endsWith("]")) {
			String address = host.substring(1, host.length() - 1);
			return address.startsWith("IPv6:") ? isIpv6(address.substring(5)) : IPV4.test(address);
		}
		return HOST.test(host);
	}

	/** The class {@code URI} parses an address, and looks nothing up. */
	private static boolean isIpv6(String text) {
		return IPV6_CHARACTERS.test(text) && isUri("//[" + text + "]", false);
	}

	private static boolean isUri(String text, boolean absolute) {
		try {
			return new URI(text).isAbsolute() || !absolute;
		}
		catch (URISyntaxException ex) {
			return false;
		}
	}

	private static boolean isPattern(String text) {
		try {
			new SchemaPattern(text);
			return true;
		}
		catch (PatternSyntaxException ex) {
			return false;
		}
	}

}
