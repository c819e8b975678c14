package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonAlias;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.support.Types;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class DeclaredPathsTests {

	private static final Shape SHAPE = BoundType.of(Shipment.class, List.of(), 128).shape();

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			$                                       | $
			$.items[17].id                          | $.items[*].id
			$.lines[0]                              | $.items[*]
			$.stock.id.id                           | $.stock.*.id
			$.stock["Ann Li"]                       | $.stock.*
			$.secret.id                             | $.*
			$.items[Ann Li].secret[3].more          | $.items[*].*
			$.figure.side                           | $.figure.side
			$.tree.children[0].children[4].label    | $.tree.label
			$.tree.children[0].children[4]          | $.tree.children[*]
			""")
	void pathHoldsOnlyWhatTheTypeDeclares(String path, String declared) {
		assertThat(DeclaredPaths.of(path, SHAPE)).isEqualTo(declared);
	}

	record Shipment(@JsonAlias("lines") List<Types.Item> items, Map<String, Types.Item> stock, Types.Figure figure,
			Types.Tree tree) {
	}

}
