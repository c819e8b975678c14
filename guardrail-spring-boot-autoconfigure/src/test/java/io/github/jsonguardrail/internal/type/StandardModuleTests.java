package io.github.jsonguardrail.internal.type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class StandardModuleTests {

	private final List<Module> modules = new StandardModule(List.of()).withInference();

	private final ObjectMapper shared = BoundType.of(City.class, this.modules, 10).mapper();

	@Test
	void typesWithTheSameModulesShareAMapper() {
		assertThat(BoundType.of(Note.class, new ArrayList<>(this.modules), 10).mapper()).isSameAs(this.shared);
	}

	@Test
	void anotherDepthHasAnotherMapper() {
		assertThat(BoundType.of(Note.class, this.modules, 11)
			.mapper()
			.getFactory()
			.streamReadConstraints()
			.getMaxNestingDepth()).isEqualTo(11);
	}

	@Test
	void furtherModuleStaysOutOfTheSharedMapper() {
		List<Module> more = new ArrayList<>(this.modules);
		more.add(new SimpleModule("further"));
		assertThat(BoundType.of(Note.class, more, 10).mapper().getRegisteredModuleIds()).contains("further");
		assertThat(this.shared.getRegisteredModuleIds()).doesNotContain("further");
	}

	@Test
	void typeThatNeedsInferenceHasAMapperOfItsOwn() {
		BoundType inferred = BoundType.of(Pet.class, this.modules, 10);
		assertThat(inferred.faults()).isEmpty();
		assertThat(inferred.mapper()).isNotSameAs(this.shared);
	}

	@Test
	void faultIsFoundAgainInTheSharedMapper() {
		assertThat(BoundType.of(Broken.class, this.modules, 10).faults()).isNotEmpty()
			.isEqualTo(BoundType.of(Broken.class, this.modules, 10).faults());
		assertThat(BoundType.of(Holder.class, this.modules, 10).faults()).isNotEmpty();
	}

	sealed interface Pet {

	}

	record Cat(String name) implements Pet {
	}

	record Broken(Holder holder, Map<Runnable, String> byTask) {
	}

	record Holder(Broken broken) {
	}

}
