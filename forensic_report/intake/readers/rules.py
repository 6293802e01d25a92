"""Every reason for which text is left out of the analysis."""

from typing import NamedTuple

# What stands in an excluded span's place, from weakest to strongest.
NOTHING, SPACE, BREAK = "", " ", "\n\n"


class Rule(NamedTuple):
    reason: str
    gap: str
    # The report quotes each span that could be taken for the writer's words, and only counts the rest.
    quoted: bool = True


RULES = {
    "not-selected": Rule("outside the chosen speaker, dates, pages or passage", BREAK, quoted=False),
    "label": Rule("a message header, time stamp, speaker label or other column", BREAK, quoted=False),
    "page-furniture": Rule("a page header, footer, line number or footnote mark", NOTHING, quoted=False),
    "line-end-hyphen": Rule("a hyphen that only divides a word between lines", NOTHING, quoted=False),
    "list-number": Rule("the number of a paragraph or list item", BREAK, quoted=False),
    "cue-timing": Rule("the timing or markup of a caption", SPACE, quoted=False),
    "space-stuffing": Rule("a space that the mail program put before a line", NOTHING, quoted=False),
    "link": Rule("a web address, or the target of a link or picture", SPACE, quoted=False),
    "form-prompt": Rule("the prompt in a form's empty field", SPACE),
    "hidden": Rule("text that the document does not display", NOTHING),
    "comment": Rule("a reviewer's comment", NOTHING),
    "deleted": Rule("a tracked deletion", NOTHING),
    "attachment": Rule("an attachment, which was not read", BREAK),
    "quoted-reply": Rule("quoted from an earlier message", BREAK),
    "forwarded": Rule("a forwarded message", BREAK),
    "pasted-conversation": Rule("a conversation copied into a message", BREAK),
    "signature": Rule("a signature block", BREAK),
    "disclaimer": Rule("a standard disclaimer", BREAK),
    "boilerplate": Rule("the standard wording of a statement", BREAK),
    "transcriber-note": Rule("a transcriber's note", SPACE),
    "system-message": Rule("written by the messaging system", BREAK),
    "duplicate-message": Rule("a second copy of a message", BREAK),
    "expert": Rule("excluded by the expert", SPACE),
}
