package io.github.jsonguardrail.internal.guard;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

import io.github.jsonguardrail.problem.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class AnswerComparisonTests {

	private static List<Problem> differences(String first, String other) {
		return AnswerComparison.differences(first.replace('\'', '"'), other.replace('\'', '"'));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			{'a':1,'b':[1,[2,3]]} | {'b':[[3,2],1],'a':1}
			'Große  Straße'       | ' GROSSE\\nSTRASSE'
			'caf\\u00e9'          | 'cafe\\u0301'
			'οδός'                | 'ΟΔΌΣ'
			[2.50,100,0.0]        | [25e-1,1E2,-0]
			[7,true]              | ['7','true']
			{'a':null}            | {}
			1e99999999999         | 1e99999999999
			""")
	void spellingMakesNoDifference(String first, String other) {
		assertThat(differences(first, other)).isEmpty();
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			1                             | 2                             | $
			'007'                         | '7'                           | $
			null                          | 'null'                        | $
			0.1                           | 0.10000000000000000001        | $
			{'a':1,'b':2}                 | {'a':1,'c':2}                 | $.b $.c
			{'a':[]}                      | {'a':{}}                      | $.a
			{'a':1,'b':2}                 | {'a':2,'b':1}                 | $.a $.b
			[1,1,2]                       | [1,2,2]                       | $[1]
			[null]                        | []                            | $[0]
			''                            | null                          | $
			[1,2]                         | [2]                           | $[0]
			[1]                           | [2,1]                         | $
			[{'s':1,'n':5},{'s':2,'n':6}] | [{'s':2,'n':8},{'s':1,'n':7}] | $[0].n $[1].n
			[{'s':1,'n':5},{'s':2,'n':6}] | [{'s':2,'n':8}]               | $[0] $[1].n
			""")
	void eachPathThatDiffersIsNamed(String first, String other, String paths) {
		assertThat(differences(first, other)).map(Problem::path).containsExactly(paths.split(" "));
	}

	@Test
	void longListsThatDifferEverywhereAreMarkedUpToTheLimitAndThenAsAWhole() {
		IntFunction<String> list = (price) -> IntStream.range(0, 20_000)
			.mapToObj((i) -> "{'id':" + i + ",'price':" + price + "}")
			.toList()
			.toString();
		assertThat(differences(list.apply(1), list.apply(2))).hasSize(1001)
			.map(Problem::path)
			.endsWith("$[999].price", "$");
	}

	@Test
	void differenceQuotesTheOtherSample() {
		assertThat(differences("{'a':1,'b':'x','c':true}", "{'a': 2.50, 'b': 'caf\\u00e9', 'c':false}"))
			.map(Problem::message)
			.containsExactly("when asked again, the model gave 2.50 here",
					"when asked again, the model gave \"café\" here", "when asked again, the model gave false here");
	}

}
