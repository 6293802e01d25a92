"""One cusum chart, with every test's verdict beside that test's error rates."""

import numpy as np

from forensic_report.core.records import Unavailable, attempt
from forensic_report.findings.cusum import Arrangement, Chart, Drawing, Rate, Reading, Verdict
from forensic_report.methods.cusum.counts import Layout, require_chartable
from forensic_report.methods.cusum.de_haan_schils import distance_plot, distances
from forensic_report.methods.cusum.hardcastle import hardcastle
from forensic_report.methods.cusum.morton import morton_chart
from forensic_report.methods.cusum.moved_start import move_start
from forensic_report.methods.cusum.robertson_vignaux import worth_of_alarm
from forensic_report.methods.cusum.sanford import deviation_sum
from forensic_report.methods.cusum.trials import ChartTrials
from forensic_report.methods.cusum.verdicts import TESTS, verdicts
from forensic_report.methods.cusum.weighted_cusum import quasi_t, weighted_cusum


def chart_each_habit(
    arrangement: Arrangement, writer: str | None, layout: Layout, single: ChartTrials, mixed: ChartTrials, tests: int
) -> list[Chart]:
    figures, alarms = verdicts(layout, tests)
    charts = []
    for habit in range(len(layout.whole.habits)):
        drawing = attempt(_draw, layout, habit, tests)
        results = []
        for test, name in enumerate(TESTS):
            if np.isfinite(figures[test, habit]):
                reading: Reading | Unavailable = Reading(figure=figures[test, habit], alarm=alarms[test, habit])
            else:
                cause = drawing.quasi_t if isinstance(drawing, Drawing) else drawing
                assert isinstance(cause, Unavailable)
                reading = cause
            false_alarms = single.verdict_rate(test, habit, alarm=True)
            misses = mixed.verdict_rate(test, habit, alarm=False)
            worth = _worth(false_alarms, misses)
            results.append(
                Verdict(test=name, reading=reading, false_alarms=false_alarms, misses=misses, worth_of_alarm=worth)
            )
        no_single_join = Unavailable(reason="the chart does not have exactly one join")
        charts.append(
            Chart(
                arrangement=arrangement,
                writer=writer,
                joins=list(layout.joins),
                drawing=drawing,
                verdicts=results,
                single_author_deviation_sum=single.median_deviation_sum(habit),
                mixed_deviation_sum=mixed.median_deviation_sum(habit),
                join_found=mixed.join_found(habit) if len(layout.joins) == 1 else no_single_join,
                join_found_without_change=single.join_found(habit) if len(layout.joins) == 1 else no_single_join,
            )
        )
    return charts


def _draw(layout: Layout, habit: int, tests: int) -> Drawing:
    passage = layout.whole.habit(habit)
    require_chartable(passage)
    first, second = (text.habit(habit) for text in layout.compared)
    return Drawing(
        morton=morton_chart(passage),
        weighted=weighted_cusum(passage),
        quasi_t=attempt(quasi_t, first, second, tests),
        hardcastle=hardcastle(passage),
        distance=distance_plot(passage),
        deviation_sum=float(deviation_sum(distances(passage))),
        moved_start=move_start(passage),
    )


def _worth(false_alarms: Rate | Unavailable, misses: Rate | Unavailable) -> float | None:
    if isinstance(false_alarms, Rate) and isinstance(misses, Rate) and false_alarms.count:
        return worth_of_alarm(false_alarms.share, misses.share)
    return None
