"""The words from which discriminators may be chosen. Forms joined by a slash are counted as one word."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class WordPool:
    name: str
    words: tuple[str, ...]
    # Those listed without regard to how well they discriminate.
    unselected: frozenset[str]
    # A pool with groups is used whole, as published; any other is screened and chosen from.
    groups: dict[str, str] = field(default_factory=dict)


# Mosteller and Wallace found personal pronouns and auxiliary verbs to follow the subject (section 8).
PRONOUNS_AND_AUXILIARIES = frozenset(
    """i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers
    herself it its itself they them their theirs themselves am is are was were be been being have has had do
    does did can could may might must shall should will would""".split()
)

_FUNCTION_WORDS = """
    a an the this that these those some any no every each either neither both all another other others such
    much many more most less least few several enough own same whole lot lots bit none one ones
    something anything nothing everything someone anyone everyone somebody anybody nobody everybody
    somewhere anywhere nowhere everywhere somehow somewhat sometimes
    what which who whom whose when where why how whatever whichever whoever whenever wherever however
    whereas whereby wherein whereupon thereby therein thereof thereafter hereby herein hitherto thence whence
    about above according across after against along alongside amid among amongst around as at before behind
    below beneath beside besides between beyond by concerning despite down during except for from in inside
    into like near of off on onto out outside over past per regarding round since than through throughout
    till til to toward towards under underneath unlike until unto up upon via with within without
    and but or nor so yet although though because cos coz cause cuz if unless whether while whilst once lest
    plus notwithstanding not never ever there here then now thus hence therefore moreover furthermore
    nevertheless nonetheless otherwise instead meanwhile accordingly consequently subsequently likewise
    also too again already still just only even else rather quite very pretty fairly really almost nearly
    hardly scarcely barely merely simply always often usually seldom rarely generally commonly normally
    frequently occasionally soon later afterwards eventually finally initially immediately recently currently
    previously ago away back together apart anyway anyhow perhaps maybe probably possibly certainly surely
    definitely clearly obviously evidently apparently presumably actually basically essentially literally
    honestly frankly indeed especially particularly specifically mainly mostly largely chiefly entirely
    completely totally absolutely altogether wholly equally exactly precisely approximately roughly
    extremely highly slightly relatively sufficiently necessarily naturally unfortunately hopefully
    well far further etc e.g i.e yes yeah yep nope oh ah uh um er erm hmm okay ok please kind sort kinda
"""

# Table 2.5, and the random sample in Table 2.6.
_UNSELECTED_90 = """
    a all also an and any are as at be been but by can do down even every for from had has have her his if
    in into is it its may more must my no not now of on one only or our shall should so some such than that
    the their then there thing this to up upon was were what when which who will with would your
    among another because between both did either enough himself most nor often perhaps same second still
    those under where whether
"""

# The rest of Table 2.6, and Table 2.7.
_SELECTED_75 = """
    affect again although city commonly consequently considerable/considerably contribute defensive
    destruction direction disgracing fortune function innovation/innovations join language offensive pass
    rapid throughout vigor/vigorous violate violence voice while whilst
    about according adversaries after aid always apt asserted before being better care choice common danger
    decide/decides/decided/deciding degree during expence/expences expense/expenses extent
    follow/follows/followed/following i imagine/imagines/imagined/imagining
    intrust/intrusts/intrusted/intrusting kind large likely matter/matters moreover necessary
    necessity/necessities others particularly principle probability proper propriety provision/provisions
    requisite substance they though truth/truths us usage/usages we work/works
"""

# Table 5.3.
_FINAL_GROUPS = {
    word: group
    for group, words in {
        "B3A": "upon",
        "B3B": "also an by of on there this to",
        "B3G": "although both enough while whilst always though",
        "B3E": "commonly consequently considerable/considerably according apt",
        "B3Z": "direction innovation/innovations language vigor/vigorous kind matter/matters particularly"
        " probability work/works",
    }.items()
    for word in words.split()
}

POOLS = {
    pool.name: pool
    for pool in (
        WordPool("function-words", tuple(_FUNCTION_WORDS.split()), frozenset(_FUNCTION_WORDS.split())),
        WordPool(
            "mosteller-wallace-165", tuple((_UNSELECTED_90 + _SELECTED_75).split()), frozenset(_UNSELECTED_90.split())
        ),
        WordPool("mosteller-wallace-30", tuple(_FINAL_GROUPS), frozenset(), _FINAL_GROUPS),
    )
}
