package io.github.jsonguardrail.internal.shape.jackson;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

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

	@Test
	void typeWaitsWhileAnotherOfItsCycleIsDescribed() throws Exception {
		new Thread(() -> BoundType.of(Branch.class, this.modules, 10)).start();
		Slow.ENTERED.await();
		FutureTask<Leaf> leaf = new FutureTask<>(() -> BoundType.of(Leaf.class, this.modules, 10)
			.mapper()
			.readValue("{\"branch\":{\"name\":\"a\"}}", Leaf.class));
		Thread second = new Thread(leaf);
		second.start();
		await().until(() -> leaf.isDone() || second.getState() == Thread.State.BLOCKED);
		Slow.RELEASED.complete(null);
		assertThat(leaf.get()).isEqualTo(new Leaf(new Branch(null, "a")));
	}

	sealed interface Pet {

	}

	record Cat(String name) implements Pet {
	}

	record Broken(Holder holder, Map<Runnable, String> byTask) {
	}

	record Holder(Broken broken) {
	}

	record Branch(Leaf leaf, @JsonDeserialize(using = Slow.class) String name) {
	}

	static class Slow extends StringDeserializer implements ContextualDeserializer {

		static final CountDownLatch ENTERED = new CountDownLatch(2);

		static final CompletableFuture<Void> RELEASED = new CompletableFuture<>();

		@Override
		public JsonDeserializer<?> createContextual(DeserializationContext context, BeanProperty property) {
			// The second call comes once Leaf is in the cache, and before Branch is
			// whole.
			boolean second = ENTERED.getCount() == 1;
			ENTERED.countDown();
			if (second) {
				RELEASED.join();
			}
			return this;
		}

	}

	record Leaf(Branch branch) {
	}

}
