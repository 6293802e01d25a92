"""The zip in which WhatsApp exports a chat with its media."""

from forensic_report.intake.readers.archives import exported_chat
from forensic_report.intake.readers.extraction import Extraction, Unreadable
from forensic_report.intake.readers.formats import plain


def read(data: bytes) -> Extraction:
    if (chat := exported_chat(data)) is None:
        remedy = "Unpack it and name the folder. Only a population may be a zip of other files."
        raise Unreadable("it is not one chat as WhatsApp exports it", remedy)
    return plain.read(chat)
