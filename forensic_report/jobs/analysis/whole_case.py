"""From a case's materials to its findings."""

from collections.abc import Callable

from forensic_report.core.cache import Cache
from forensic_report.core.records import Unavailable
from forensic_report.findings import Conclusion, Examination, Findings
from forensic_report.intake.checked_case import CheckedCase
from forensic_report.intake.copies import Overlap
from forensic_report.intake.exhibit import Exhibit
from forensic_report.intake.materials import Materials
from forensic_report.jobs.analysis import listing
from forensic_report.jobs.analysis.audit import audit
from forensic_report.jobs.analysis.caveats import caveats, population_caveats
from forensic_report.jobs.analysis.conclusion import BY_POPULATION, FINDINGS_ONLY, NOT_ENGLISH, conclude
from forensic_report.jobs.analysis.population import PopulationAnalysis, describe_population, unlike_population
from forensic_report.jobs.analysis.robustness import Texts, assess_robustness
from forensic_report.jobs.analysis.shared_wording import describe_shared_wording
from forensic_report.jobs.analysis.tagging import tag_all
from forensic_report.jobs.analysis.word_rates import WordRateAnalysis
from forensic_report.methods.cusum.step import CusumAnalysis
from forensic_report.methods.stokes.step import StokesAnalysis, planned_tests
from forensic_report.text.document import Document
from forensic_report.text.language import looks_foreign

_MOST_OUTSIDERS, _OUTSIDER_PASSAGES = 6, 3


def analyse(checked: CheckedCase, progress: Callable[[str], None], cache: Cache | None = None) -> Findings:
    case, materials = checked.case_file.case, checked.materials
    cache = cache or Cache()
    steps = ["Reading and hashing the case file and exhibits, applying exclusions, and looking for copies"]

    def step(description: str) -> None:
        steps.append(description)
        progress(description)

    step("Finding sentences, tagging parts of speech and classing punctuation")
    tag_all([exhibit.document for exhibit in materials.exhibits], cache)
    step("Studying the known texts" + (" and the population" if materials.population else "") + ", on their own")
    examiner = _Examiner(checked, cache)
    vocabularies, examinations, conclusions = examiner.word_rates.known(), [], []
    for questioned in materials.questioned:
        step(f"Examining {materials.name(questioned.exhibit)} by every method, and testing its conclusion")
        examinations.append(examiner.examine(questioned))
        conclusions.append(examiner.conclude(questioned, examinations[-1]))
    cache.trim()
    step("Checking the software against the published figures")
    return Findings(
        title=case.title,
        notice=case.notice,
        findings_only=case.findings_only,
        conclusions=conclusions,
        caveats=[*population_caveats(examinations), *caveats(case, materials)],
        court=checked.court,
        writers=[listing.describe_writer(name, own) for name, own in materials.known.items()],
        exhibits=[listing.describe_exhibit(exhibit) for exhibit in materials.exhibits],
        population=describe_population(materials),
        set_aside=list(dict.fromkeys(materials.files.set_aside)),
        word_rates=vocabularies,
        stokes=examiner.stokes.known,
        examinations=examinations,
        audit=audit(checked, steps, vocabularies, examiner.stokes.known, examinations),
    )


class _Examiner:
    """Every method, made ready on the known texts."""

    def __init__(self, checked: CheckedCase, cache: Cache) -> None:
        self._case, self._materials = case, materials = checked.case_file.case, checked.materials
        self._habits, known = case.parsed_habits(), materials.known
        # Fixed before any test is made: a quasi-t for each habit, alone and with each writer, and Stokes's.
        self._tests = len(self._habits) * (1 + len(known)) + planned_tests(len(known))
        self.word_rates = WordRateAnalysis(known, case.word_rates, case.seed)
        self.stokes = StokesAnalysis(known, case.seed, self._tests)
        self._cusum = CusumAnalysis(known, _outsiders(materials), self._habits, case.seed, self._tests)
        self._population = PopulationAnalysis(materials, cache)

    def examine(self, questioned: Overlap) -> Examination:
        exhibit, words, texts = questioned.exhibit, questioned.own_words, self._texts(questioned)
        has_population = self._materials.population is not None
        withheld = self._withheld(exhibit)
        word_rates = (
            self.word_rates.describe(words, withheld)
            if withheld
            else self.word_rates.examine(words, BY_POPULATION if has_population else None)
        )
        atypical = not isinstance(word_rates.typicality, Unavailable) and word_rates.typicality.atypical
        withheld = withheld or (Unavailable(reason="the text is atypical of every candidate") if atypical else None)
        return Examination(
            questioned=self._materials.name(exhibit),
            text=exhibit.document.text,
            words=len(exhibit.document.words),
            sentences=listing.number_sentences(exhibit, self._habits),
            shared_wording=describe_shared_wording(questioned, self._materials),
            significance_tests=self._tests,
            word_rates=word_rates,
            population=self._population.examine(texts) if has_population and not withheld else None,
            insertion=withheld or self._population.find_insertion(texts),
            cusum=self._cusum.examine(exhibit.document),
            stokes=self.stokes.examine(exhibit),
        )

    def conclude(self, questioned: Overlap, examination: Examination) -> Conclusion:
        conclusion = conclude(examination, self._case)
        if not (conclusion.supports and conclusion.log10_lr):
            return conclusion
        method = self._population if examination.population else self.word_rates.variations
        robustness = assess_robustness(method, self._texts(questioned), conclusion.log10_lr)
        return conclusion.model_copy(update={"robustness": robustness})

    def _withheld(self, exhibit: Exhibit) -> Unavailable | None:
        """Why no ratio of any kind is computed for this text."""
        if self._case.findings_only:
            return FINDINGS_ONLY
        return NOT_ENGLISH if looks_foreign(exhibit.document.words) else unlike_population(exhibit, self._materials)

    def _texts(self, questioned: Overlap) -> Texts:
        return Texts(questioned.exhibit, list(self._materials.known.values()), self._materials.wording)


def _outsiders(materials: Materials) -> list[Document]:
    """With one known writer, a few of the population let cusum's misses be measured."""
    writers = list(materials.population.texts.values()) if materials.population and len(materials.known) == 1 else []
    unit = materials.exhibits[0].document.unit
    wanted = _OUTSIDER_PASSAGES * max(len(questioned.exhibit.document.text) for questioned in materials.questioned)
    documents = (Document("\n\n".join(own)[:wanted], unit) for own in writers[:_MOST_OUTSIDERS])
    return [document for document in documents if document.words]
