"""From a benchmark table to advice.

comparison/   the table's scores as risks, under the user's choices
shortlist/    the few models to try, by any method, with their radius
backtest/     what such a list lost on hidden benchmarks
recommend/    the list that we advise, with a bound on its loss
plan/         the next round of tests on the user's own items
pick/         the winner on the user's own items
monotone.py   how monotone one column is in the others
describe/     every sentence about those records
export/       the records as tables, files and a command line
"""
