from collections import Counter

from harness.generated_tasks import KINDS, MAX_TASKS, generate


def test_the_seed_decides_the_tasks() -> None:
    assert generate(1, 10) == generate(1, 20)[:10]
    assert generate(1, 10) != generate(2, 10)


def test_the_kinds_have_equal_shares_of_different_prompts() -> None:
    tasks = generate(1, MAX_TASKS)
    assert Counter(task.kind for task in tasks) == dict.fromkeys(KINDS, MAX_TASKS // len(KINDS))
    assert len({task.prompt for task in tasks}) == MAX_TASKS


def test_an_optional_is_none_only_where_the_text_has_no_number() -> None:
    tasks = [task for task in generate(1, 200) if task.kind == "optional"]
    assert {(task.answer is None, "555-" in task.prompt) for task in tasks} == {(True, False), (False, True)}
