package io.github.jsonguardrail.sample.invoice;

import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;

import org.springframework.stereotype.Component;

/**
 * Doubts a currency that the text does not name. {@code @Verbatim} would not find EUR in
 * "€ 20" or "20 euros".
 */
@Component
class CurrencyRule implements OutputRule<Invoice> {

	private static final Set<String> CODES = Currency.getAvailableCurrencies()
		.stream()
		.map(Currency::getCurrencyCode)
		.collect(Collectors.toSet());

	private static final Pattern CODE_BESIDE_AN_AMOUNT = Pattern
		.compile("\\b[A-Z]{3}(?=[\\h\\p{Sc}-]{0,3}[\\d.,]{1,20}[.,]\\d\\d)|(?<=[.,]\\d\\d\\h?)[A-Z]{3}\\b");

	@Override
	public void check(Invoice invoice, RuleContext context) {
		String code = invoice.currency().getCurrencyCode();
		String text = (String) context.arguments().get(0);
		// Several currencies share a sign such as $, so a code beside an amount decides.
		List<String> stated = CODE_BESIDE_AN_AMOUNT.matcher(text)
			.results()
			.map(MatchResult::group)
			.filter(CODES::contains)
			.distinct()
			.toList();
		if (stated.stream().anyMatch((other) -> !other.equals(code))) {
			context.doubt("currency", "the text has amounts in " + String.join(" and ", stated));
		}
		else if (namesOf(invoice.currency()).noneMatch((name) -> name.matcher(text).find())) {
			context.doubt("currency", "the text does not name " + code + ", by its code, its sign or its name");
		}
	}

	/**
	 * Returns such as USD, $ and "dollars", each of which must stand apart from letters.
	 */
	private static Stream<Pattern> namesOf(Currency currency) {
		String code = currency.getCurrencyCode();
		String name = currency.getDisplayName(Locale.ENGLISH);
		String lastWord = "(?i:" + Pattern.quote(name.substring(name.lastIndexOf(' ') + 1)) + "s?)";
		// A currency's code starts with its country's, where its sign is the local one.
		Stream<String> signs = Arrays.stream(Locale.getAvailableLocales())
			.filter((locale) -> locale.getCountry().equals(code.substring(0, 2))
					|| List.of(Locale.ROOT, Locale.US).contains(locale))
			.map(currency::getSymbol);
		return Stream.concat(Stream.of(code, lastWord), signs.distinct().map(Pattern::quote))
			.map((regex) -> Pattern.compile("(?<!\\p{L})" + regex + "(?!\\p{L})"));
	}

}
