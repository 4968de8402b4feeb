"""What timing tools write: one quantity's statistics, and a table for each program."""

from tests.support.reading import doubted, read


def test_the_mean_is_the_score_among_its_own_statistics():
    table = read("command,mean,stddev,user,min,max / a,2.5,.1,9.1,2.3,2.9 / b,1.5,.2,9.7,1.2,1.8")
    assert table.benchmarks == ["mean", "user"]
    table = read("Method,Mean,Error,StdDev / a,2.5 ms,0.1 ms,0.2 ms / b,1.5 ms,0.3 ms,0.4 ms")
    assert (table.benchmarks, table.higher_is_better["Mean"]) == (["Mean"], False)


def test_a_mean_over_metrics_is_still_no_score():
    table = read("model,acc,f1,mean,std,min / A,.8,.6,.7,.1,.6 / B,.5,.9,.7,.2,.5")
    assert table.benchmarks == ["acc", "f1"]


def test_a_time_relative_to_the_fastest_is_no_score():
    table = read("Command,Mean [ms],Relative / a,20.5,1.00 / b,41.0,2.00")
    assert (table.benchmarks, table.questions) == (["Mean [ms]"], [])


def test_a_time_does_not_take_a_direction_that_was_only_assumed():
    rows = " / ".join(f"m{at},{10 * at},{11 * at},{9.5 * at}" for at in range(1, 9))
    assert not read(f"solver,branches,conflicts,search_time / {rows}").higher_is_better[
        "search_time"
    ]


def test_other_tables_of_the_same_models_are_a_doubt():
    def table(*names):
        return "| name | time |\n|---|---|\n" + "".join(f"| {name} | 1.5 |\n" for name in names)

    assert doubted(read(f"# x\n\n{table('A', 'B')}\n# y\n\n{table('A', 'B')}"), "2 tables")
    assert not doubted(read(f"# x\n\n{table('A', 'B')}\n# y\n\n{table('C')}"), "2 tables")
