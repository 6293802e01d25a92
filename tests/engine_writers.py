"""Invented writers, each with seeded habits of their own."""

import numpy as np

COMMON = """the of and to a in that it was for on with as but so really just very also then though while upon
quite maybe perhaps actually because however rather about after all some this not we you they had""".split()
NOUNS = """anchor apple arrow attic bacon badge barn basket beach bell bench bicycle blanket boat bone boot bottle
bread brick bridge brush bucket butter cabin cable cake camel candle canoe carpet carrot castle cattle cave cellar chain
chair chalk cheese cherry church cliff clock cloud coal coat coin copper corn cotton cow crane crown curtain deer desk
diamond doctor dog donkey drum duck eagle egg elbow engine farm feather fence ferry fiddle flag flour forest fox frog
garden garlic gate glove goat gold grape grass guitar hammer harbour hat hedge helmet hill honey horse hotel ice iron
island jacket jar judge jungle kettle king kitchen knife ladder lake lamp lawn leaf lemon lion lock magnet map marble
meadow milk mirror monkey moon mountain mouse nail needle nest nurse oak ocean onion oven owl paint palace paper pearl
pencil pepper piano pig pillow pilot pipe planet plate pocket pond potato queen rabbit radio rain ribbon rice river
rock roof rope saddle sailor salt sand sheep shelf ship shirt shoe silk silver snake snow soap soldier soup spider spoon
stable steam stone storm stove sugar sword table tent tiger timber tower tractor train truck tunnel valley violin wagon
wall whale wheat wheel whistle window wine wire wolf wool yacht zebra""".split()


def write(writer: int, words: int, text: int = 0, subject: int | None = None, spread: float = 1.0) -> str:
    """Texts with one `subject` share their uncommon words. At `spread` 0 all writers are alike."""
    habits = np.random.default_rng([1, writer])
    rates = np.exp(spread * habits.normal(size=len(COMMON)))
    commas = 0.08 * np.exp(spread * habits.normal() / 2)
    rng = np.random.default_rng([2, writer, text])
    topic = rng if subject is None else np.random.default_rng([3, subject])
    nouns = topic.choice(NOUNS, 25, replace=False)
    drawn = np.where(
        rng.random(words) < 0.6, rng.choice(COMMON, words, p=rates / rates.sum()), rng.choice(nouns, words)
    ).tolist()
    sentences = []
    for start in range(0, words, 12):
        sentence = " ".join(word + "," * int(rng.random() < commas) for word in drawn[start : start + 12])
        sentences.append(sentence.rstrip(",").capitalize() + ".")
    return " ".join(sentences)


def known(writer: int, texts: int = 4, spread: float = 1.0) -> list[str]:
    return [write(writer, 250, text, spread=spread) for text in range(1, texts + 1)]


def population(writers: int = 16, spread: float = 1.0) -> dict[str, list[str]]:
    return {f"writer {writer}": known(writer, 6, spread) for writer in range(writers)}


def as_speech(text: str) -> str:
    """The same writer's habits, in another kind of text."""
    return text.lower().replace(". ", ", you know, uh, ").replace(" of ", ", um, ").replace(" the ", ". Yeah. Well, ")
