"""From a benchmark table to advice.

comparison/    the table's scores as risks, under the user's choices
recommend      the models to try: chosen by one of the `methods`, with a `bound` on the loss
standings      where each model stands against that list; `costs` sets its quality against its cost
backtest       what such a list lost on the hidden benchmarks of some `folds`
plan/          the next round of tests on the user's own items, and the decision
monotone       how monotone one column is in the others
describe/      every sentence about those records
commands, item_files    the command lines and the files of results that go with them
"""
