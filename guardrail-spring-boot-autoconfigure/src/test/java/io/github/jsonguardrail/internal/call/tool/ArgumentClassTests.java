package io.github.jsonguardrail.internal.call.tool;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.support.Parcel;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.Level;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static io.github.jsonguardrail.internal.call.tool.Way.calling;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * An argument's class is read as LangChain4j alone would read it, where that is right.
 */
@NullUnmarked
class ArgumentClassTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher(Way.ENABLED);

	private static ScriptedModel call(String tool, String arguments) {
		ScriptedModel model = new ScriptedModel(calling(tool, arguments.replace('`', '"')), "done");
		ATTACHER.attach(Starter.builder(Way.Agent.class, model).tools(new Desk()).build()).text("q");
		return model;
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			note  | {`note`:{`text`:`a`}}                             | a null
			note  | {`note`:{`text`:`a`,`author`:null}}               | a null
			note  | {`note`:{`author`:`b`}}                           | $.note.text: this property is missing
			query | {`query`:{}}                                      | Query[word=null]
			bare  | {`bare`:{`name`:`a`,`count`:2.0,`level`:`high`}}  | a 2 HIGH 3
			bare  | {`bare`:{`name`:`a`,`count`:2,`level`:`LOW`,`tries`:null}} | a 2 LOW 3
			bare  | {`bare`:{`name`:`a`,`level`:`LOW`}}               | $.bare.count: this property is missing
			bare  | {`bare`:{`name`:`a`,`count`:0,`level`:`LOW`}}     | $.bare.count: must be greater than 0
			parcel | {`parcel`:{`id`:1,`label`:`a`}}                  | Parcel(id=1, label=a, note=null, copies=1)
			parcel | {`parcel`:{`id`:1,`label`:`a`,`copies`:null}}    | Parcel(id=1, label=a, note=null, copies=1)
			parcel | {`parcel`:{`id`:1}}                              | $.parcel.label: this property is missing
			scale | {`factor`:0.3333333333333333}                     | 0.3333333333333333
			find  | {`id`:1234567890123456789}                        | 1234567890123456789
			find  | {`id`:1.2345678901234568E18}                      | write it in quotes
			find  | {`id`:1.767225600123456E15}                       | 1767225600123456
			find  | {`id`:9.007199254740992E15}                       | write it in quotes
			bean  | {`bean`:{`isActive`:true,`eMail`:` a `,`mCount`:2}} | true <a> 2
			bean  | {`bean`:{`eMail`:`a`,`mCount`:2}}                 | $.bean.isActive: this property is missing
			bean  | {`bean`:{`isActive`:true,`eMail`:`a`,`mCount`:0}} | $.bean.mCount: must be greater than 0
			patch | {`changes`:{`due`:null,`tags`:[null]}}            | {due=null, tags=[null]}
			patch | {`changes`:null}                                  | $.changes:
			""")
	void callRunsOrIsRejected(String tool, String arguments, String result) {
		assertThat(Way.results(call(tool, arguments)).get(0).text()).contains(result);
	}

	@Test
	void specificationRequiresWhatTheCheckRequires() {
		Map<String, List<String>> required = new HashMap<>();
		for (ToolSpecification tool : call("query", "{}").requests().get(0).toolSpecifications()) {
			if (tool.parameters().properties().get(tool.name()) instanceof JsonObjectSchema argument) {
				required.put(tool.name(), argument.required());
			}
		}
		assertThat(required)
			.isEqualTo(Map.of("note", List.of("text"), "query", List.of(), "bare", List.of("name", "count", "level"),
					"parcel", List.of("id", "label"), "bean", List.of("isActive", "eMail", "mCount")));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			tag   | {"tags":["a",null]}          | $.tags[1]
			label | {"labels":{"names":[null]}}  | $.labels.names[0]
			""")
	void notNullOnElementsIsCheckedWithNothingSet(String tool, String arguments, String path) {
		ScriptedModel model = new ScriptedModel(calling(tool, arguments), "done");
		Starter.guard(Starter.builder(Way.Agent.class, model).tools(new Desk())).text("q");
		assertThat(Way.results(model).get(0).text()).contains("did not run", path);
	}

	record Labels(List<@NotNull String> names) {
	}

	/** Jackson derives other names from these accessors than the fields have. */
	static class Bean {

		private boolean isActive;

		private String eMail;

		@Positive
		private int mCount;

		public boolean isActive() {
			return this.isActive;
		}

		public void setActive(boolean active) {
			this.isActive = active;
		}

		public void setEMail(String address) {
			this.eMail = "<" + address.strip() + ">";
		}

		public void setCount(int count) {
			this.mCount = count;
		}

	}

	record Note(String text, @JsonProperty(required = false) String author) {
	}

	record Query(@JsonProperty(required = false) String word) {
	}

	static class Bare {

		private String name;

		@Positive
		private int count;

		private Level level;

		private int tries = 3;

	}

	static class Desk {

		@Tool
		String bean(Bean bean) {
			return bean.isActive + " " + bean.eMail + " " + bean.mCount;
		}

		@Tool
		String patch(Map<String, Object> changes) {
			return changes.toString();
		}

		@Tool
		String tag(List<@NotNull String> tags) {
			return tags.toString();
		}

		@Tool
		String label(Labels labels) {
			return labels.toString();
		}

		@Tool
		String note(Note note) {
			return note.text() + " " + note.author();
		}

		@Tool
		String query(Query query) {
			return query.toString();
		}

		@Tool
		String bare(Bare bare) {
			return bare.name + " " + bare.count + " " + bare.level + " " + bare.tries;
		}

		@Tool
		String parcel(Parcel parcel) {
			return parcel.toString();
		}

		@Tool
		double scale(double factor) {
			return factor;
		}

		@Tool
		long find(long id) {
			return id;
		}

	}

}
