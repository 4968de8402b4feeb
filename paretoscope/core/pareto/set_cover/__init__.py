"""The set cover problem, to which covers of three or more risks come down.

A problem is a boolean array in which `covers[s, h]` says that set s covers element h. The sets come
cheapest first, and every element is in at least one. `search` combines the `exact` methods and the
`heuristics`.
"""
