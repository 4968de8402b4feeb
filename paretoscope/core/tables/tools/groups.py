"""Groups of tasks, so that a group and its tasks are never both counted as benchmarks."""

import re
from collections.abc import Mapping, Sequence

from .report import AVERAGE, PART, Score

_MAX_DEPTH = 20


def depth_of(alias: object) -> int:
    """How deep in its groups a task stands, from the indentation of its `alias`.

    >>> depth_of("mmlu"), depth_of(" - stem"), depth_of("  - anatomy")
    (0, 1, 2)
    """
    found = re.match(r"(\s*)- ", alias) if isinstance(alias, str) else None
    return max(len(found[1]), 1) if found else 0


def parents_by_depth(depths: Mapping[str, int]) -> dict[str, str]:
    """The group of each task that is in one, from the `depths` of an indented list."""
    parents: dict[str, str] = {}
    above: list[str] = []
    for task, depth in depths.items():
        while above and depths[above[-1]] >= depth:
            above.pop()
        if above:
            parents[task] = above[-1]
        above.append(task)
    return parents


def members_of(parents: Mapping[str, str]) -> dict[str, list[str]]:
    """The direct members of each group."""
    members: dict[str, list[str]] = {}
    for task, group in parents.items():
        members.setdefault(group, []).append(task)
    return members


def tasks_within(group: str, members: Mapping[str, list[str]]) -> set[str]:
    """The tasks of `group` at any depth, without the groups between. A task gives itself."""
    found = {group}
    for _ in range(_MAX_DEPTH if group in members else 0):
        found = {task for name in found for task in members.get(name, [name])}
    return found


def reasons_to_leave_out(
    tasks: Mapping[str, Sequence[Score]], parents: Mapping[str, str]
) -> dict[str, str]:
    """Why each of `tasks` is no benchmark, or "".

    A group with a score stands for its tasks, unless they differ in their main metrics: it is then
    a collection of benchmarks, whose score covers only some of them.
    """
    members = members_of(parents)
    metrics = {task: scores[0].metric.partition(",")[0] for task, scores in tasks.items() if scores}
    mixed = {
        group
        for group in members
        if len({metrics[task] for task in tasks_within(group, members) if task in metrics}) > 1
    }

    def is_part(task: str) -> bool:
        for _ in range(_MAX_DEPTH):
            if task not in parents:
                break
            task = parents[task]
            if task in metrics and task not in mixed:
                return True
        return False

    return {task: AVERAGE if task in mixed else PART if is_part(task) else "" for task in tasks}
